import { filledCount, followsBlankRow, type SourceRow } from './grid';
import { namesValues, numbersColumns, SAMPLE_ROWS, sharesValues } from './row-roles';

/** Bank statements and instrument logs have a few dozen lines above their table. */
const MAX_PREAMBLE_ROWS = 60;

/** A table of one or two columns is no wider than a title or "Account:, 123" above it. */
function startsNarrowTable(rows: SourceRow[], index: number): boolean {
  const isTitleOrFact = (row: SourceRow): boolean =>
    filledCount(row) === 1 || /:$|^#/.test(String(row.cells[0]));
  const isSetApart = followsBlankRow(rows, index);
  return isSetApart && rows.slice(0, index).every(isTitleOrFact) && namesValues(rows, index);
}

/** Every row above has one cell. */
function followsTitles(rows: SourceRow[], index: number): boolean {
  if (followsBlankRow(rows, index)) return true;
  const [corner, name] = rows[index - 1]?.cells ?? [];
  const cells = rows[index]?.cells ?? [];
  // pandas writes `,name`: a header whose index column has no name.
  if (corner === null && name && cells.length === 2 && cells[0] !== null) return false;
  const isBareTitle = index === 1 && rows[0]?.cells.length === 1 && cells.length > 2;
  return isBareTitle || !sharesValues(rows, index);
}

/** Whether all above this row is a title or a list of facts. `counts` are of filled cells. */
function startsTable(rows: SourceRow[], counts: number[], index: number): boolean {
  const count = counts[index] ?? 0;
  const widestAbove = Math.max(...counts.slice(0, index));
  if (count < widestAbove) return false;
  if (count === widestAbove) return startsNarrowTable(rows, index);
  const below = counts.slice(index + 1, index + 1 + SAMPLE_ROWS);
  const isOneLongRow = below.length > 0 && Math.max(...below) <= widestAbove;
  if (isOneLongRow) return false;
  if (widestAbove === 1) return followsTitles(rows, index);
  if (sharesValues(rows, index)) return false;
  if (namesValues(rows, index)) return true;
  const isMuchWider = widestAbove * 2 <= count && below.length > 0;
  return isMuchWider && (followsBlankRow(rows, index) || numbersColumns(rows, index));
}

/** The index of the first row that belongs to the table. */
export function findTableStart(rows: SourceRow[]): number {
  const counts = rows.slice(0, MAX_PREAMBLE_ROWS + SAMPLE_ROWS).map(filledCount);
  const last = rows
    .slice(0, MAX_PREAMBLE_ROWS)
    .findLastIndex((_, index) => index > 0 && startsTable(rows, counts, index));
  return Math.max(last, 0);
}
