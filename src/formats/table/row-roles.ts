// Questions about one row near the top of a file, answered by comparing it with the rows below.

import type { Cell } from '../../core/tables';
import { type SourceRow, widthOf } from './grid';
import { columnKinds, isTyped, type Kind, kindOf } from './kinds';

/** The rows below a possible header that show what its columns hold. */
export const SAMPLE_ROWS = 50;

function sampleBelow(rows: SourceRow[], index: number): SourceRow[] {
  return rows.slice(index + 1, index + 1 + SAMPLE_ROWS);
}

export function kindsBelow(rows: SourceRow[], index: number): Kind[] {
  const sample = sampleBelow(rows, index);
  return columnKinds(sample, widthOf(sample));
}

export function isYear(cell: Cell | undefined): boolean {
  return /^(?:19|20)\d\d$/.test(String(cell));
}

/** Whether the numbers in a row name its columns, as years or 1, 2, 3 do in a pivot table. */
export function numbersColumns(rows: SourceRow[], index: number): boolean {
  const cells = rows[index]?.cells ?? [];
  const below = sampleBelow(rows, index);
  const [label = null] = cells;
  const labelRecurs = label !== null && below.some((row) => row.cells[0] === label);
  if (labelRecurs || kindOf(label) === 'date') return false;
  const columns = [...cells.keys()].filter((column) => kindOf(cells[column]) === 'number');
  const values = columns.map((column) => Number(cells[column]));
  if (values.every(isYear)) {
    const holdsYears = (column: number): boolean =>
      below.length > 0 && below.every((row) => isYear(row.cells[column]));
    return !columns.some(holdsYears);
  }
  const [start = 0] = values;
  const counts = values.length > 2 && values.every((value, step) => value === start + step);
  return counts && (start === 0 || start === 1) && kindOf(label) !== 'number';
}

/** Whether a row holds a value of the kind that the rows below have in that column. */
export function sharesValues(rows: SourceRow[], index: number): boolean {
  const own = rows[index]?.cells.map(kindOf) ?? [];
  if (!own.some(isTyped)) return false;
  const kinds = index + 1 < rows.length ? kindsBelow(rows, index) : own;
  const shared = kinds.filter((kind, column) => isTyped(kind) && kind === own[column]);
  const sharesOnlyNumbers = shared.every((kind) => kind === 'number');
  return shared.length > 0 && !(sharesOnlyNumbers && numbersColumns(rows, index));
}

/** Whether a row has a word where the rows below have numbers or dates. */
export function namesValues(rows: SourceRow[], index: number): boolean {
  const cells = rows[index]?.cells ?? [];
  return kindsBelow(rows, index).some(
    (kind, column) => isTyped(kind) && kindOf(cells[column]) === 'text',
  );
}

/** Whether a row, as a header, would leave a column unnamed or two columns with one name. */
export function isIncomplete(rows: SourceRow[], index: number): boolean {
  const cells = rows[index]?.cells ?? [];
  const names = kindsBelow(rows, index).flatMap((kind, column) =>
    kind === 'empty' ? [] : [cells[column] ?? null],
  );
  return names.includes(null) || new Set(names).size < names.length;
}
