// The memory file: Markdown that both tools and the person write.

export const MEMORY_PATH = '/home/Memory.md';

export interface MemoryEntry {
  /** As YYYY-MM-DD. Null for a line that was written without one. */
  date: string | null;
  text: string;
}

const HEADING = /^#{1,6}\s+(.*)/;
const BULLET = /^(?:[-*+•]|\d{1,3}[.)])(?:\s+|$)/;
const DATE = /^(\d{4}-\d\d-\d\d):\s+/;
const RULE = /^[-*_=\s]*$/;

/** In the file's order. A line with no date is read with its heading, which often says what it is about. */
export function parseMemory(content: string): MemoryEntry[] {
  const entries: MemoryEntry[] = [];
  let heading = '';
  for (const line of linesOf(content)) {
    const trimmed = line.trim();
    const title = HEADING.exec(trimmed)?.[1];
    if (title !== undefined) heading = title.toLowerCase() === 'memory' ? '' : `${title}: `;
    if (title !== undefined || RULE.test(trimmed)) continue;
    const last = entries.at(-1);
    const body = trimmed.replace(BULLET, '');
    const date = DATE.exec(body)?.[1] ?? null;
    if (last && !date && /^\s/.test(line)) last.text += ` ${trimmed}`;
    else entries.push({ date, text: date ? body.replace(DATE, '') : `${heading}${body}` });
  }
  return entries;
}

/** `text` must be one line. */
export function appendEntry(content: string, date: string, text: string): string {
  const lineBreak = content.includes('\r\n') ? '\r\n' : '\n';
  const separator = content === '' || content.endsWith('\n') ? '' : lineBreak;
  return `${content}${separator}- ${date}: ${text}${lineBreak}`;
}

/**
 * Applies to a draft the lines that others added to or removed from the file since `base`.
 * Entries stand alone, so two edits never conflict: at worst both wordings stay.
 */
export function mergeMemory(base: string, draft: string, current: string): string {
  const before = new Set(linesOf(base));
  const now = new Set(linesOf(current));
  const isBlank = (line: string): boolean => line.trim() === '';
  const kept = linesOf(draft.trimEnd()).filter(
    (line) => isBlank(line) || now.has(line) || !before.has(line),
  );
  const drafted = new Set(kept);
  const added = [...now].filter(
    (line) => !isBlank(line) && !before.has(line) && !drafted.has(line),
  );
  return [...kept, ...added].map((line) => `${line}\n`).join('');
}

function linesOf(content: string): string[] {
  return content === '' ? [] : content.split(/\r\n?|\n/);
}
