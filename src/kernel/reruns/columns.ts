// Whether a new table can stand in for the recorded one.

import type { Survey } from '../../brains/recorded/recipe';
import { joinWords, quote } from '../../brains/simulated/markdown';
import type { ColumnType } from '../../core/tables';
import type { ColumnProfile } from '../../core/tool-data';

const TYPES: Record<ColumnType, string> = {
  text: 'text',
  integer: 'numbers',
  number: 'numbers',
  boolean: 'yes or no',
  date: 'dates',
  datetime: 'dates with times',
};

/** More names than this say only that it is another table. */
const MAX_NAMED = 8;

export interface Needs {
  /** Code may take columns by their place. */
  isPositional: boolean;
  isUsed(column: string): boolean;
}

/** Each fault completes "In april.csv, …". `added` is what is new and harmless. */
export function compareColumns(
  was: Survey,
  now: Survey,
  { isPositional, isUsed }: Needs,
): { faults: string[]; added: string[] } {
  const find = (table: Survey, name: string): ColumnProfile | undefined =>
    table.columns.find((column) => column.name === name);
  const missing = was.columns.filter(({ name }) => !find(now, name));
  const added = now.columns.filter(({ name }) => !find(was, name));
  const faults: string[] = [];
  if (missing.length > 0) {
    const instead =
      added.length > 0 ? `, and ${list(added)} ${added.length > 1 ? 'are' : 'is'} new` : '';
    faults.push(`${list(missing)} ${missing.length > 1 ? 'are' : 'is'} missing${instead}`);
  } else if (isPositional && added.length > 0) {
    faults.push(
      `${list(added)} ${added.length > 1 ? 'are' : 'is'} new, and the recorded calls may take columns by their place`,
    );
  } else if (isPositional) {
    const moved = was.columns.filter(({ name }, index) => now.columns[index]?.name !== name);
    if (moved.length > 0)
      faults.push(
        `${list(moved)} have changed places, and the recorded calls may take columns by their place`,
      );
  }
  for (const before of was.columns) {
    const after = find(now, before.name);
    // An empty column has no type to compare.
    if (!after || before.distinct === 0 || !isUsed(before.name)) continue;
    // With times, a range that ends on the 30th would lose that day. Without them, nothing is lost.
    const isSafe =
      TYPES[before.type] === TYPES[after.type] ||
      (before.type === 'datetime' && after.type === 'date');
    if (after.distinct === 0) faults.push(`${quote(before.name)} is empty`);
    else if (!isSafe) {
      faults.push(
        `${quote(before.name)} holds ${TYPES[after.type]} instead of ${TYPES[before.type]}`,
      );
    }
  }
  return { faults, added: added.length > 0 ? [list(added)] : [] };
}

function list(columns: ColumnProfile[]): string {
  const names = columns.slice(0, MAX_NAMED).map(({ name }) => quote(name));
  return joinWords(
    columns.length > MAX_NAMED ? [...names, `${columns.length - MAX_NAMED} more`] : names,
  );
}
