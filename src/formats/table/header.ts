import type { Cell } from '../../core/tables';
import { filledCount, followsBlankRow, isFilled, type SourceRow } from './grid';
import { isTyped, kindOf } from './kinds';
import { leftOutNotes, listOf, quote } from './notes';
import { findTableStart } from './preamble';
import { isIncomplete, isYear, kindsBelow, namesValues, sharesValues } from './row-roles';

export interface Header {
  /** Empty when the file has no header. */
  names: Cell[];
  /** The rows that the header takes up. */
  rows: SourceRow[];
  body: SourceRow[];
  notes: string[];
}

/** A year may well name a column. Another number seldom does. */
function isPlainNumber(cell: Cell): boolean {
  return kindOf(cell) === 'number' && !isYear(cell);
}

/** What the row under the one at `index` adds to the header, if it is not data. */
function secondRowRole(rows: SourceRow[], index: number): 'names' | 'units' | null {
  const [upper, lower, data] = rows.slice(index, index + 3);
  if (!upper || !lower || !data || filledCount(upper) < 2) return null;
  if (followsBlankRow(rows, index + 1) || sharesValues(rows, index + 1)) return null;
  const kinds = kindsBelow(rows, index + 1);
  const overValues = lower.cells.filter(
    (cell, column) => isTyped(kinds[column]) && kindOf(cell) !== 'empty',
  );
  if (overValues.length === 0 || overValues.some(isPlainNumber)) return null;
  if (isIncomplete(rows, index)) return overValues.length > 1 ? 'names' : null;
  const first = kinds.findIndex((kind) => kind !== 'empty');
  const lacksLabel = !isFilled(lower.cells[first]) || lower.cells[first] === upper.cells[first];
  const areBracketed = overValues.every((cell) => /^[([].*[)\]]$/.test(String(cell)));
  return lacksLabel || areBracketed ? 'units' : null;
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

/** Group names above a row that names every column itself are left with the title. */
function findHeaderStart(rows: SourceRow[]): number {
  const start = findTableStart(rows);
  if (start === 0 || secondRowRole(rows, start - 1) !== 'names') return start;
  const above = rows[start - 1]?.cells ?? [];
  const isMergedDown = rows[start]?.cells.some((cell, at) => cell !== null && cell === above[at]);
  return isMergedDown || isIncomplete(rows, start) ? start - 1 : start;
}

export function findHeader(rows: SourceRow[]): Header {
  const start = findHeaderStart(rows);
  const notes = leftOutNotes(rows.slice(0, start), 'row above the table', 'rows above the table');
  const [upper, lower] = rows.slice(start, start + 2);
  if (!upper || (sharesValues(rows, start) && !namesValues(rows, start))) {
    notes.push(`Found no header: row ${upper?.number} looks like data, so it was read as data.`);
    return { names: [], rows: [], body: rows.slice(start), notes };
  }
  if (!namesValues(rows, start) && upper.cells.some(isPlainNumber)) {
    notes.push(`Read row ${upper.number} as the header, although it holds numbers.`);
  }
  const role = secondRowRole(rows, start);
  if (!lower || !role) {
    return { names: upper.cells, rows: [upper], body: rows.slice(start + 1), notes };
  }
  notes.push(
    role === 'names'
      ? `Joined rows ${upper.number} and ${lower.number} to make the column names.`
      : `Left out row ${lower.number}, which gives units: ${listOf(lower.cells.filter(isFilled), quote)}.`,
  );
  const names = role === 'names' ? joinNames(upper.cells, lower.cells) : upper.cells;
  return { names, rows: [upper, lower], body: rows.slice(start + 2), notes };
}
