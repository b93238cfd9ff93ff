import type { Cell } from '../../core/tables';

/** A double holds 15 digits for sure; the rest is the noise of binary fractions, as in 0.1 + 0.2. */
const RELIABLE_DIGITS = 15;

/** No separators are added, since a whole number may be a year or an id. */
export function formatCell(cell: Cell): string {
  if (typeof cell !== 'number' || Number.isInteger(cell)) return String(cell ?? '');
  return String(Number(cell.toPrecision(RELIABLE_DIGITS)));
}

export function isNumericColumn(rows: readonly Cell[][], column: number): boolean {
  const cells = rows.map((row) => row[column] ?? null).filter((cell) => cell !== null);
  return cells.length > 0 && cells.every((cell) => typeof cell === 'number');
}
