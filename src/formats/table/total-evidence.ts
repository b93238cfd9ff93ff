// The arithmetic that shows whether a row which looks like a total is one.

import { addUp, agrees, type Figures, type Stretch } from './figures';
import type { TotalLabel } from './total-labels';

/** A row that may be a total. */
export interface Suspect {
  index: number;
  label: TotalLabel | 'blank';
  column: number;
  text: string;
  /** "North total" under a row of North: the label says what it adds up. */
  namesItsParts: boolean;
  isLast: boolean;
}

/** The table's columns of numbers, with these rows left out of the running sums. */
export type FigureReader = (excluded: Suspect[]) => Figures[];

/** Two small numbers often add up to a third by chance. A weak label needs more parts than that. */
const MIN_PARTS = { strong: 2, weak: 3 };

/** Subtotals nest a few levels deep. Looking back this far keeps the work linear. */
const MAX_TOTALS_SPANNED = 100;

/** Published totals such as "All regions" often include a small remainder that is not listed. */
const SERIES_TOLERANCE = 0.01;

/** Rows under one label that must agree together before a near match is more than chance. */
const MIN_SERIES_ROWS = 5;

/** With no more parts than totals, any column of years or counters would seem to add up. */
const MIN_PARTS_PER_SERIES_ROW = 1.5;

function isStrong({ label, namesItsParts }: Suspect): boolean {
  return label === 'plain' || label === 'certain' || namesItsParts;
}

function sumsUp(suspect: Suspect, stretch: Stretch, figures: Figures[], minParts: number): boolean {
  let [stated, matches, fewestParts] = [0, 0, Number.POSITIVE_INFINITY];
  for (const column of figures) {
    const value = column.values[suspect.index];
    if (!value) continue;
    stated++;
    const { sum, count } = addUp(column, stretch);
    const mayBeRounded = count > 1 && (isStrong(suspect) || !Number.isInteger(value));
    const isMatch =
      suspect.label === 'statistic'
        ? agrees(value, sum / count, 1)
        : agrees(value, sum, mayBeRounded ? Math.sqrt(count) + 1 : 0);
    if (!isMatch || count < minParts) continue;
    matches++;
    fewestParts = Math.min(fewestParts, count);
  }
  if (matches === 0) return false;
  if (fewestParts === 1) return matches === stated;
  // Beside its sums, a total row may hold averages, rates or a year.
  return isStrong(suspect) || matches * 2 >= stated;
}

/** Tests each suspect against the rows since each earlier total, the rows below, and all rows. */
function findSums(suspects: Suspect[], figures: Figures[], isLenient = false): Suspect[] {
  const rowCount = figures[0]?.values.length ?? 0;
  const starts = [0];
  return suspects.filter((suspect, position) => {
    const { index, label } = suspect;
    const previous = suspects[position - 1]?.index ?? -1;
    const next = suspects[position + 1]?.index ?? rowCount;
    const above = [0, ...starts.slice(isStrong(suspect) ? -MAX_TOTALS_SPANNED : -1)];
    const stretches = above.map((start): Stretch => [start, index]);
    if (label !== 'blank') stretches.push([previous + 1, index], [index + 1, next], [0, rowCount]);
    const usual = isStrong(suspect) ? MIN_PARTS.strong : MIN_PARTS.weak;
    const minParts = usual - Number(isLenient || suspect.namesItsParts);
    const isSum = stretches.some((stretch) => sumsUp(suspect, stretch, figures, minParts));
    if (isSum) starts.push(index + 1);
    return isSum;
  });
}

function groupByLabel(suspects: Suspect[]): Suspect[][] {
  const groups = new Map<string, Suspect[]>();
  for (const suspect of suspects) {
    const key = `${suspect.column} ${suspect.text}`;
    const group = groups.get(key) ?? [];
    group.push(suspect);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** "All regions" on one row for each year: together those rows equal all the others. */
function isSeries(group: Suspect[], figures: Figures[]): boolean {
  if (group.length < 2 || group[0]?.label === 'blank' || group[0]?.label === 'statistic') {
    return false;
  }
  return figures.some((column) => {
    const stated = group.reduce((sum, { index }) => sum + (column.values[index] || 0), 0);
    const { sum, count } = addUp(column, [0, column.values.length]);
    if (count < group.length * MIN_PARTS_PER_SERIES_ROW) return false;
    const isNear = Math.abs(stated - sum) < Math.abs(sum) * SERIES_TOLERANCE;
    return agrees(stated, sum, 0) || (isNear && group.length >= MIN_SERIES_ROWS);
  });
}

/** A label means one thing throughout. If most of its rows are no sums, the rest are chance. */
function confirm(suspects: Suspect[], figures: Figures[]): Set<Suspect> {
  const strict = findSums(suspects, figures);
  // Once a table is known to have totals, a group may be small.
  const sums = new Set(strict.length > 0 ? findSums(suspects, figures, true) : []);
  for (const suspect of strict) sums.add(suspect);
  return new Set(
    groupByLabel(suspects).flatMap((group) => {
      if (isSeries(group, figures)) return group;
      const found = group.filter((suspect) => sums.has(suspect));
      const needed = group[0]?.label === 'blank' ? group.length : Math.floor(group.length / 2) + 1;
      return found.length >= needed ? found : found.filter(({ isLast }) => isLast);
    }),
  );
}

export function findTotals(suspects: Suspect[], read: FigureReader): Set<Suspect> {
  const found = confirm(suspects, read(suspects));
  // A row that was cleared, such as the company Total Energies, is a part of the real totals.
  const isStillSuspect = [
    (suspect: Suspect): boolean => isStrong(suspect) || suspect.isLast,
    (suspect: Suspect): boolean => suspect.isLast,
  ];
  let tried = suspects.length;
  for (const test of isStillSuspect) {
    const remaining = suspects.filter((suspect) => found.has(suspect) || test(suspect));
    if (remaining.length === tried || remaining.length === found.size) continue;
    tried = remaining.length;
    for (const suspect of confirm(remaining, read(remaining))) found.add(suspect);
  }
  return found;
}
