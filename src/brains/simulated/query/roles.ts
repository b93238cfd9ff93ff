// The parts that columns play in business tables, as far as their names and ranges tell.

import type { ColumnProfile, ProfileData } from '../../../core/tool-data';
import { isDate, isQuantity, isYear, spacedName, usualAggregate } from './columns';

export type Direction = 'out' | 'in';

/** The likeliest main measure first. */
const MONEY_NAMES = [
  /\b(revenue|turnover|sales)\b/,
  /\btotal\b/,
  /\bamount\b/,
  /\b(value|deal|spend|spending|expenses?|costs?|income|profit)\b/,
  /[$€£]|\b(usd|eur|gbp|chf)\b/,
];
const SIDE_FIGURE = /\b(tax|vat|discount|shipping|refund|tip)\b/;
const UNITS = /^(qty|quantity|units|pieces)( sold| ordered)?$/;
const LEVEL = /\b(balance|stock|inventory|on hand|headcount|cumulative|running total)\b/;
const HOLDER =
  /\b(account|product|item|sku|warehouse|store|location|customer|client|department|team|currency)\b/;

const ONE_WAY: Record<Direction, RegExp> = {
  out: /^(debits?|withdrawals?|(money|paid) out|outflows?)( amount)?( ?\(.*\))?$/,
  in: /^(credits?|deposits?|(money|paid) in|inflows?)( amount)?( ?\(.*\))?$/,
};
const EITHER_WAY = /^(transaction |net )?(amount|value|total)( \W*(usd|eur|gbp|chf)?\W*)?$/;

function named(table: ProfileData, pattern: RegExp): ColumnProfile[] {
  return table.columns.filter(
    (column) => isQuantity(column) && pattern.test(spacedName(column.name)),
  );
}

export function clockOf({ columns }: ProfileData): ColumnProfile | undefined {
  return columns.find(isDate) ?? columns.find(isYear);
}

/** A figure that stands at a moment, so that adding it up over time means nothing. */
export function isLevel(table: ProfileData, name: string): boolean {
  return LEVEL.test(spacedName(name)) && clockOf(table) !== undefined;
}

/** The columns whose every value may have a level of its own. */
export function holdersOf({ columns, rowCount }: ProfileData): ColumnProfile[] {
  return columns.filter((column) => {
    const name = spacedName(column.name);
    const isHolder = HOLDER.test(name) || (name === 'name' && column.distinct === rowCount);
    return isHolder && !isQuantity(column) && column.distinct > 1;
  });
}

export function additiveColumns(table: ProfileData): ColumnProfile[] {
  return table.columns.filter(
    (column) =>
      isQuantity(column) && usualAggregate(column.name) === 'sum' && !isLevel(table, column.name),
  );
}

/** The one column that "biggest" or "best" is evidently about. Two that fit alike give none. */
export function moneyColumnOf(table: ProfileData): ColumnProfile | undefined {
  const candidates = additiveColumns(table).filter(
    ({ name }) => !SIDE_FIGURE.test(spacedName(name)) && !ONE_WAY.out.test(spacedName(name)),
  );
  const [best, rival] =
    MONEY_NAMES.map((pattern) =>
      candidates.filter(({ name }) => pattern.test(spacedName(name))),
    ).find((found) => found.length > 0) ?? [];
  return rival ? undefined : best;
}

export function unitsColumnOf(table: ProfileData): ColumnProfile | undefined {
  return named(table, UNITS)[0];
}

/** Debit or Credit. */
export function oneWayColumnOf(table: ProfileData, way: Direction): ColumnProfile | undefined {
  return named(table, ONE_WAY[way])[0];
}

/** An amount whose name does not say which way the money went. */
export function eitherWayColumnOf(table: ProfileData): ColumnProfile | undefined {
  return named(table, EITHER_WAY)[0];
}

export function hasBothSigns({ min, max }: ColumnProfile): boolean {
  return Number(min) < 0 && Number(max) > 0;
}

export function isStatement(table: ProfileData): boolean {
  return named(table, /\bbalance\b/).length > 0;
}

/** False where several rows share an order's number: a row's amount is then not the order's. */
export function isRowEach(table: ProfileData, noun: string): boolean {
  const id = new RegExp(`^${noun.replace(/s$/, '')}( (id|no|nr|num|number|#))?$`);
  return table.columns
    .filter(({ name }) => id.test(spacedName(name)))
    .every((column) => isQuantity(column) || column.distinct === table.rowCount);
}
