import { Refusal } from '../../core/errors';
import { countOf } from '../../core/wording';
import { characterStart, type Line, linesOf } from './lines';
import type { Pacer } from './pacer';

/** Both count from 1. */
export interface Position {
  offset: number;
  column: number;
}

export interface Page {
  text: string;
  lastLine: number;
  totalLines: number;
  /** Where the next page starts. Pages read this way join up to the whole text. */
  next: Position | null;
}

/** Takes whole lines while they fit. Only a line that is longer than a page is split. */
export async function cutPage(
  text: string,
  { offset, column }: Position,
  { lines, characters }: { lines: number; characters: number },
  pacer: Pacer,
): Promise<Page> {
  let first: Line | undefined;
  let last: Line | undefined;
  let totalLines = 0;
  for (const line of linesOf(text)) {
    if (pacer.isDue()) await pacer.pause();
    totalLines = line.number;
    if (line.number === offset) first = line;
    if (!first || line.number >= offset + lines) continue;
    if (line.next - (first.start + column - 1) <= characters) last = line;
  }
  if (text === '' && offset === 1) return { text, lastLine: 0, totalLines, next: null };
  if (!first) {
    throw new Refusal(
      `offset ${offset} is past the end: the file has ${countOf(totalLines, 'line')}.`,
    );
  }
  const start = characterStart(text, first.start + column - 1);
  if (start >= first.next) {
    throw new Refusal(`column ${column} is past the end of line ${offset}. Leave column out.`);
  }
  if (last) {
    const next = last.number < totalLines ? { offset: last.number + 1, column: 1 } : null;
    return { text: text.slice(start, last.next), lastLine: last.number, totalLines, next };
  }
  const end = characterStart(text, start + characters);
  const next = { offset, column: end - first.start + 1 };
  return { text: text.slice(start, end), lastLine: offset, totalLines, next };
}
