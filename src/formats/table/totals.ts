// A label only makes a row a suspect. What convicts it is arithmetic: its figures are the sum of
// the rows above or below it. Without that, a row goes only when it cannot be data at all.

import { countOf } from '../../core/wording';
import { addUp, agrees, type Figures, readFigures, type Stretch } from './figures';
import { isFilled, type SourceRow } from './grid';
import { isTyped, type Kind } from './kinds';
import { leftOutNotes, listRows } from './notes';
import type { DecimalMark } from './numbers';
import type { KeptRows } from './stray-rows';
import { subjectOf, type TotalLabel, totalLabelOf } from './total-labels';

interface Suspect {
  index: number;
  label: TotalLabel | 'blank';
  column: number;
  text: string;
}

/** Two small numbers often add up to a third by chance. A weak label needs more parts than that. */
const MIN_PARTS_FOR_WEAK_LABEL = 3;

/** Subtotals nest a few levels deep. Looking back this far keeps the work linear. */
const MAX_TOTALS_SPANNED = 100;

/** Published totals such as "All regions" often include a small remainder that is not listed. */
const SERIES_TOLERANCE = 0.01;

/** Rows under one label that must agree together before a near match is more than chance. */
const MIN_SERIES_ROWS = 5;

function findSuspects(rows: SourceRow[], kinds: Kind[]): Suspect[] {
  const first = kinds.findIndex((kind) => kind !== 'empty');
  const labelColumns = kinds.flatMap((kind, column) =>
    column === first || kind === 'text' || kind === 'date' ? [column] : [],
  );
  const suspects: Suspect[] = [];
  rows.forEach(({ cells }, index) => {
    for (const column of labelColumns) {
      const label = totalLabelOf(cells[column]);
      if (!label) continue;
      suspects.push({ index, label, column, text: String(cells[column]) });
      return;
    }
    if (!labelColumns.some((column) => isFilled(cells[column]))) {
      suspects.push({ index, label: 'blank', column: first, text: '' });
    }
  });
  return suspects;
}

function sumsUp(suspect: Suspect, stretch: Stretch, figures: Figures[], minParts: number): boolean {
  const isStrong = suspect.label === 'plain' || suspect.label === 'certain';
  const stated = figures.filter(({ values }) => values[suspect.index]);
  const matches = stated.filter((column) => {
    const value = column.values[suspect.index] ?? 0;
    const { sum, count } = addUp(column, stretch);
    if (count < minParts) return false;
    if (suspect.label === 'statistic') return agrees(value, sum / count, 1);
    return agrees(value, sum, isStrong || !Number.isInteger(value) ? Math.sqrt(count) + 1 : 0);
  });
  // Beside its sums, a total row may hold averages, rates or a year.
  return matches.length > 0 && (isStrong || matches.length * 2 >= stated.length);
}

/** "North total" under rows of North: the label itself says what it adds up. */
function namesItsParts({ index, label, text }: Suspect, rows: SourceRow[]): boolean {
  if (label !== 'qualified') return false;
  const subject = subjectOf(text);
  return rows[index - 1]?.cells.some((cell) => String(cell).toLowerCase() === subject) ?? false;
}

/** Walks down the table, testing each suspect against the rows since each earlier total. */
function findSums(suspects: Suspect[], rows: SourceRow[], figures: Figures[]): Set<Suspect> {
  const found = new Set<Suspect>();
  const starts = [0];
  suspects.forEach((suspect, position) => {
    const { index, label } = suspect;
    const isNamed = namesItsParts(suspect, rows);
    const isStrong = label === 'plain' || label === 'certain' || isNamed;
    const above = [0, ...starts.slice(isStrong ? -MAX_TOTALS_SPANNED : -1)];
    const stretches = above.map((start): Stretch => [start, index]);
    if (label !== 'blank') {
      const next = suspects[position + 1]?.index ?? rows.length;
      stretches.push([(suspects[position - 1]?.index ?? -1) + 1, index], [index + 1, next]);
      if (position === 0) stretches.push([index + 1, rows.length]);
    }
    const hasPrecedent = found.size > 0 && label !== 'blank';
    const fewest = isStrong ? 2 : MIN_PARTS_FOR_WEAK_LABEL;
    const minParts = isNamed || (isStrong && hasPrecedent) ? 1 : hasPrecedent ? 2 : fewest;
    if (stretches.some((stretch) => sumsUp(suspect, stretch, figures, minParts))) {
      found.add(suspect);
      starts.push(index + 1);
    }
  });
  return found;
}

/** A label such as "All regions" on one row for each year: together they equal all other rows. */
function findSeries(suspects: Suspect[], rowCount: number, figures: Figures[]): Suspect[] {
  const groups = new Map<string, Suspect[]>();
  for (const suspect of suspects) {
    if (suspect.label === 'blank' || suspect.label === 'statistic') continue;
    // "Total assets" and "Total debts" are one series; so are the rows of "All regions".
    const key = `${suspect.column} ${suspect.label === 'qualified' && /total/i.test(suspect.text) ? 'total' : suspect.text}`;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(suspect);
  }
  const equalsTheRest = (group: Suspect[], column: Figures): boolean => {
    const stated = group.reduce((sum, { index }) => sum + (column.values[index] || 0), 0);
    const { sum, count } = addUp(column, [0, rowCount]);
    // With as many rows as the rest, any column of years or counters would agree.
    if (count < group.length * 1.5) return false;
    const isNear = Math.abs(stated - sum) < Math.abs(sum) * SERIES_TOLERANCE;
    return agrees(stated, sum, 0) || (isNear && group.length >= MIN_SERIES_ROWS);
  };
  return [...groups.values()]
    .filter((group) => group.length > 1 && figures.some((column) => equalsTheRest(group, column)))
    .flat();
}

function findTotals(
  suspects: Suspect[],
  rows: SourceRow[],
  read: (suspects: Suspect[]) => Figures[],
): Set<Suspect> {
  const figures = read(suspects);
  const found = findSums(suspects, rows, figures);
  const isLast = (suspect: Suspect): boolean => suspect.index === rows.length - 1;
  // Rows without a label are totals only if all of them add up. Otherwise they are parts.
  const blanks = suspects.filter((suspect) => suspect.label === 'blank' && !isLast(suspect));
  if (blanks.some((suspect) => !found.has(suspect))) {
    return findTotals(
      suspects.filter((suspect) => suspect.label !== 'blank' || isLast(suspect)),
      rows,
      read,
    );
  }
  for (const suspect of findSeries(suspects, rows.length, figures)) found.add(suspect);
  // A weak suspect that was cleared, such as Total Energies, is a part of the real total.
  const remaining = suspects.filter(
    (suspect) => found.has(suspect) || suspect.label !== 'qualified',
  );
  if (remaining.length < suspects.length) {
    for (const suspect of findSums(remaining, rows, read(remaining))) found.add(suspect);
  }
  // So is a company called Total, when another total closes the table.
  const last = suspects.at(-1);
  if (last && isLast(last) && !found.has(last) && suspects.length > 1) {
    const closing = [...suspects.filter((suspect) => found.has(suspect)), last];
    if (findSums(closing, rows, read(closing)).has(last)) found.add(last);
  }
  return found;
}

export function dropTotals(rows: SourceRow[], kinds: Kind[], marks: DecimalMark[]): KeptRows {
  const suspects = findSuspects(rows, kinds);
  if (suspects.length === 0) return { rows, notes: [] };
  const read = (excluded: Suspect[]): Figures[] => {
    const indexes = new Set(excluded.map(({ index }) => index));
    const isPart = (index: number): boolean => !indexes.has(index);
    return marks.flatMap((mark, column) =>
      kinds[column] === 'number' ? [readFigures(rows, column, mark, isPart)] : [],
    );
  };
  const found = findTotals(suspects, rows, read);
  const totals = new Set<number>();
  const doubtful: SourceRow[] = [];
  for (const suspect of suspects) {
    const { index, label, column } = suspect;
    const isOutOfPlace = label !== 'blank' && isTyped(kinds[column]) && rows.length > 2;
    const continuesSummary = label === 'statistic' && totals.has(index - 1);
    if (found.has(suspect) || label === 'certain' || isOutOfPlace || continuesSummary) {
      totals.add(index);
    } else if (label === 'plain' || isLikelyTotal(suspect, rows)) {
      doubtful.push(rows[index] as SourceRow);
    }
  }
  const dropped = rows.filter((_, index) => totals.has(index));
  const notes = leftOutNotes(dropped, 'total row');
  if (doubtful.length > 0 && rows.length > 1 && kinds.includes('number')) {
    notes.push(
      `Kept ${countOf(doubtful.length, 'row')} labelled like a total, because the other rows do not add up to it: ${listRows(doubtful)}. If it is a total, sums count it twice.`,
    );
  }
  return { rows: rows.filter((_, index) => !totals.has(index)), notes };
}

/** A qualified label is worth a warning where totals stand: after its parts, or as the last row. */
function isLikelyTotal(suspect: Suspect, rows: SourceRow[]): boolean {
  const closesTable = suspect.index === rows.length - 1 && /total/i.test(suspect.text);
  return closesTable || namesItsParts(suspect, rows);
}
