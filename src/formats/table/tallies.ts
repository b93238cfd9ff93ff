import type { Ledger, Tally } from './chance';

export function emptyTally({ columns }: Ledger): Tally {
  return { sums: new Float64Array(columns.length), counts: new Uint32Array(columns.length) };
}

/** A `sign` of -1 takes a row out again. */
export function addRow({ columns }: Ledger, tally: Tally, index: number, sign: 1 | -1 = 1): void {
  for (let at = 0; at < columns.length; at++) {
    const value = columns[at]?.[index];
    if (!value) continue;
    tally.sums[at] = (tally.sums[at] ?? 0) + sign * value;
    tally.counts[at] = (tally.counts[at] ?? 0) + sign;
  }
}

/** A quick test that spares nearly every row from being weighed. `share` is the error allowed. */
export function isNear({ columns }: Ledger, tally: Tally, index: number, share: number): boolean {
  for (let at = 0; at < columns.length; at++) {
    const value = columns[at]?.[index] ?? 0;
    if (Math.abs(value - (tally.sums[at] ?? 0)) < Math.abs(value) * share) return true;
  }
  return false;
}
