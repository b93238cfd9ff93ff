import type { Cell } from '../../core/tables';
import { filledCount, followsBlankRow, isFilled, type SourceRow, widthOf } from './grid';
import { columnKinds, isTyped, type Kind, kindOf } from './kinds';
import { leftOutNotes } from './notes';

export interface Header {
  /** Empty when the file has no header. */
  names: Cell[];
  /** The rows that the names came from. */
  rows: SourceRow[];
  body: SourceRow[];
  notes: string[];
}

/** Bank statements and instrument logs have a few dozen lines above their table. */
const MAX_PREAMBLE_ROWS = 60;

/** The rows below a possible header that show what its columns hold. */
const SAMPLE_ROWS = 50;

function sampleBelow(rows: SourceRow[], index: number): SourceRow[] {
  return rows.slice(index + 1, index + 1 + SAMPLE_ROWS);
}

function kindsBelow(rows: SourceRow[], index: number): Kind[] {
  const sample = sampleBelow(rows, index);
  return columnKinds(sample, widthOf(sample));
}

function isYear(cell: Cell | undefined): boolean {
  return /^(?:19|20)\d\d$/.test(String(cell));
}

/** Whether the numbers in a row name its columns, as years or 1, 2, 3 do in a pivot table. */
function hasNumberedColumns(row: SourceRow, below: SourceRow[]): boolean {
  const columns = row.cells.flatMap((cell, column) => (kindOf(cell) === 'number' ? [column] : []));
  const values = columns.map((column) => Number(row.cells[column]));
  const steps = values.slice(1).map((value, index) => value - (values[index] ?? 0));
  const label = row.cells[0];
  if (kindOf(label) === 'date' || below.some(({ cells }) => label && cells[0] === label)) {
    return false;
  }
  if (values.every(isYear)) {
    const isOrdered = steps.every((step) => step >= 0) || steps.every((step) => step <= 0);
    return (
      isOrdered &&
      !columns.some(
        (column) => below.every(({ cells }) => isYear(cells[column])) && below.length > 0,
      )
    );
  }
  return (
    kindOf(label) !== 'number' &&
    steps.length > 0 &&
    steps.every((step) => step === 1) &&
    (values[0] ?? 0) <= 1
  );
}

/** Whether a row holds a value of the kind that the rows below have in that column. */
function sharesValues(rows: SourceRow[], index: number): boolean {
  const row = rows[index];
  if (!row?.cells.some((cell) => isTyped(kindOf(cell)))) return false;
  const below = sampleBelow(rows, index);
  const kinds = below.length > 0 ? kindsBelow(rows, index) : row.cells.map(kindOf);
  const shared = kinds.filter(
    (kind, column) => isTyped(kind) && kind === kindOf(row.cells[column]),
  );
  const sharesOnlyNumbers = shared.every((kind) => kind === 'number');
  return shared.length > 0 && !(sharesOnlyNumbers && hasNumberedColumns(row, below));
}

/** Whether a row has a word where the rows below have numbers or dates. */
function namesValues(rows: SourceRow[], index: number): boolean {
  const cells = rows[index]?.cells ?? [];
  return kindsBelow(rows, index).some(
    (kind, column) => isTyped(kind) && kindOf(cells[column]) === 'text',
  );
}

/** Whether all above this row is a title or a list of facts, and the table starts here. */
function startsTable(rows: SourceRow[], counts: number[], index: number): boolean {
  const count = counts[index] ?? 0;
  const widestAbove = Math.max(...counts.slice(0, index));
  const widestBelow = Math.max(...counts.slice(index + 1, index + 1 + SAMPLE_ROWS));
  const isSetApart = followsBlankRow(rows, index);
  if (count < widestAbove) return false;
  if (count === widestAbove) {
    const isTitleOrFact = (row: SourceRow, at: number): boolean =>
      (index === 1 && count === 1) ||
      (counts[at] === 1 && count > 1) ||
      /:$|^#/.test(String(row.cells[0]));
    return rows.slice(0, index).every(isTitleOrFact) && isSetApart && namesValues(rows, index);
  }
  if (index + 1 < rows.length && widestBelow <= widestAbove) return false;
  // pandas leaves the name of its index column blank.
  const [first, second] = rows[0]?.cells ?? [];
  if (index === 1 && count === 2 && first === null && isFilled(second) && !isSetApart) {
    return rows[1]?.cells[0] === null;
  }
  if (widestAbove === 1 && (isSetApart || !sharesValues(rows, index))) return true;
  if (widestAbove === 1) return index === 1 && rows[0]?.cells.length === 1 && count > 2;
  if (sharesValues(rows, index)) return false;
  return isSetApart
    ? namesValues(rows, index) || widestAbove * 2 <= count
    : namesValues(rows, index) && count > 2;
}

/** Whether a row, as a header, would leave a column unnamed or two columns with one name. */
function isIncomplete(rows: SourceRow[], index: number): boolean {
  const cells = rows[index]?.cells ?? [];
  const used = kindsBelow(rows, index).flatMap((kind, column) =>
    kind === 'empty' ? [] : [cells[column] ?? null],
  );
  return used.includes(null) || new Set(used).size < used.length;
}

/** Whether the row at `index` and the one after it make one header between them. */
function spansTwoRows(rows: SourceRow[], index: number): boolean {
  const [upper, lower] = [rows[index], rows[index + 1]];
  if (!upper || !lower || index + 2 >= rows.length || followsBlankRow(rows, index + 1))
    return false;
  if (filledCount(upper) < 2 || filledCount(lower) < 1) return false;
  const kinds = kindsBelow(rows, index + 1);
  const overValues = lower.cells.filter((cell, column) => isTyped(kinds[column]) && isFilled(cell));
  const hasGroups = isIncomplete(rows, index);
  const isName = (cell: Cell): boolean => kindOf(cell) === 'text' || (hasGroups && isYear(cell));
  if (overValues.length === 0 || !overValues.every(isName)) return false;
  if (
    overValues.every(isYear) &&
    lower.cells.some((cell, column) => isYear(cell) && isYear(rows[index + 2]?.cells[column]))
  )
    return false;
  if (hasGroups) return overValues.length > 1;
  const areUnits = overValues.every((cell) => /^[([].*[)\]]$/.test(String(cell)));
  const first = kinds.findIndex((kind) => kind !== 'empty');
  return areUnits || !isFilled(lower.cells[first]) || lower.cells[first] === upper.cells[first];
}

/** A blank in the upper row continues the group on its left, as a merged cell does. */
function joinNames(upper: Cell[], lower: Cell[]): Cell[] {
  let group: Cell = null;
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const [own = null, name = null] = [upper[column], lower[column]];
    const standsAlone = name === null || name === own;
    const joined = standsAlone ? own : [own ?? group, name].filter(isFilled).join(' ');
    if (own !== null) group = standsAlone ? null : own;
    return joined;
  });
}

function findStart(rows: SourceRow[]): number {
  const counts = rows.slice(0, MAX_PREAMBLE_ROWS + SAMPLE_ROWS).map(filledCount);
  let start = 0;
  for (let index = 1; index < Math.min(rows.length, MAX_PREAMBLE_ROWS); index++) {
    if (startsTable(rows, counts, index)) start = index;
  }
  const needsRowAbove = start > 0 && isIncomplete(rows, start) && spansTwoRows(rows, start - 1);
  return needsRowAbove ? start - 1 : start;
}

export function findHeader(rows: SourceRow[]): Header {
  const start = findStart(rows);
  const notes = leftOutNotes(rows.slice(0, start), 'row above the table', 'rows above the table');
  const [upper, lower] = rows.slice(start, start + 2);
  if (upper && lower && spansTwoRows(rows, start)) {
    notes.push(`Joined rows ${upper.number} and ${lower.number} to make the column names.`);
    const names = joinNames(upper.cells, lower.cells);
    return { names, rows: [upper, lower], body: rows.slice(start + 2), notes };
  }
  if (upper && (namesValues(rows, start) || !sharesValues(rows, start))) {
    return { names: upper.cells, rows: [upper], body: rows.slice(start + 1), notes };
  }
  notes.push(`Found no header: row ${upper?.number} looks like data, so it was read as data.`);
  return { names: [], rows: [], body: rows.slice(start), notes };
}
