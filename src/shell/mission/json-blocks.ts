const JSON_BLOCK = /^```json[ \t]*\r?\n(.*?)\r?\n```[ \t]*$/gims;

/** Parts the prose that is for the person from the fenced JSON that agents pass to each other. */
export function splitJsonBlocks(text: string): { prose: string; blocks: string[] } {
  const blocks = [...text.matchAll(JSON_BLOCK)].map(([, block = '']) => block);
  return { prose: text.replace(JSON_BLOCK, '').trim(), blocks };
}
