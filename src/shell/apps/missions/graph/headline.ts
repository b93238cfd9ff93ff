import { splitJsonBlocks } from '../../../mission/json-blocks';

/** The first line of a step's report, without its Markdown. Empty if it opens with a table or code. */
export function headlineOf(report: string): string {
  const [line = ''] = splitJsonBlocks(report).prose.trim().split('\n');
  if (/^(\||```)/.test(line)) return '';
  return line
    .replace(/^(#+|[-*>])\s+/, '')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\\([^\w\s]|_)|\*\*|`/g, '$1');
}
