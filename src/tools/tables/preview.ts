import { MAX_RESULT_TEXT_LENGTH } from '../../core/limits';
import type { Cell } from '../../core/tables';

/** Leaves room for the notes and the counts, so that a preview is never cut in mid-row. */
const MAX_PREVIEW_LENGTH = MAX_RESULT_TEXT_LENGTH * 0.6;

/** A sentence or two. A longer text can be fetched in parts with `substr`. */
const MAX_CELL_LENGTH = 300;

export function shortenCell(cell: Cell, length = MAX_CELL_LENGTH): Cell {
  if (typeof cell !== 'string' || cell.length <= length) return cell;
  return `${cell.slice(0, length).replace(/\p{Surrogate}$/u, '')}…`;
}

/** The first lines that fit a model's preview, and at least one. */
export function linesThatFit(lines: string[]): string[] {
  let length = 0;
  return lines.filter((line, index) => {
    length += line.length + 1;
    return index === 0 || length <= MAX_PREVIEW_LENGTH;
  });
}

export function noteLines(notes: string[]): string[] {
  return notes.map((note) => `Note: ${note}`);
}
