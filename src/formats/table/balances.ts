// A balance is a state, not a movement, so a sum of movements must not include it.

import type { SourceRow } from './grid';
import type { Kind } from './kinds';

const BALANCE = new RegExp(
  `^(?:${[
    '(?:opening|closing|beginning|starting|ending|previous) balance',
    '(?:balance )?(?:brought|carried) forward|balance (?:forward|[bc]/[fd])',
    '(?:anfangs|end|schluss|eröffnungs|begin|eind)saldo|(?:alter|neuer) (?:saldo|kontostand)',
    'solde (?:initial|final)|(?:ancien|nouveau) solde|saldo (?:inicial|iniziale|finale?|anterior)',
  ].join('|')})(?: (?:as )?(?:at|of|on|am|per|au|al))?[\\d\\s:./-]*$`,
  'i',
);

/** A closing balance may have a few totals under it, and an opening one a heading above it. */
const EDGE_ROWS = 3;

export interface Balances {
  /** The opening and closing balance of a statement. */
  outer: number[];
  /** Balances all through a table may be what it is about. */
  scattered: number[];
}

export function findBalances(rows: SourceRow[], kinds: Kind[]): Balances {
  const columns = [...kinds.keys()].filter((at) => kinds[at] === 'text' || kinds[at] === 'date');
  const isBalance = (index: number): boolean =>
    columns.some((column) => {
      const cell = rows[index]?.cells[column];
      return typeof cell === 'string' && BALANCE.test(cell);
    });
  const isAtEdge = (index: number): boolean =>
    index < EDGE_ROWS || index >= rows.length - EDGE_ROWS;
  const found: number[] = [];
  for (let index = 0; index < rows.length; index++) if (isBalance(index)) found.push(index);
  if (found.length === rows.length) return { outer: [], scattered: [] };
  const isStatement = found.length <= 2 && found.every(isAtEdge);
  return isStatement ? { outer: found, scattered: [] } : { outer: [], scattered: found };
}
