// Calendar arithmetic on months, which are counted from the year 0.

import type { ParameterKind } from '../../core/requests/reruns';
import { MONTHS } from '../simulated/query/query';

export type Pair = [was: string, now: string];

export const pad = (value: number): string => String(value).padStart(2, '0');

/** Of a date, a month, or the start of a quarter or a year. */
export function monthOf(text: string): number {
  const [, year, quarter, month = '1'] = /^(\d+)(?:-(Q?)(\d+))?/.exec(text) ?? [];
  return Number(year) * 12 + (Number(month) - 1) * (quarter ? 3 : 1);
}

const yearOf = (month: number): number => Math.floor(month / 12);
const quarterOf = (month: number): number => Math.floor((month % 12) / 3) + 1;
const nameMonth = (month: number): string => `${yearOf(month)}-${pad((month % 12) + 1)}`;

function lastDayOf(month: number): number {
  return new Date(Date.UTC(yearOf(month), (month % 12) + 1, 0)).getUTCDate();
}

export function isMonthEnd(date: string): boolean {
  return Number(date.slice(8)) === lastDayOf(monthOf(date));
}

/** The value's place once the data that ended in the month `was` ends in `now`. A month's end stays one. */
export function shiftValue(kind: ParameterKind, value: string, was: number, now: number): string {
  const month = monthOf(value) + now - was;
  const quarters = Math.floor(now / 3) - Math.floor(was / 3);
  const wrap = (steps: number, size: number): string =>
    String(((((Number(value) - 1 + steps) % size) + size) % size) + 1);
  switch (kind) {
    case 'date': {
      const day = isMonthEnd(value) ? 31 : Number(value.slice(8));
      return `${nameMonth(month)}-${pad(Math.min(day, lastDayOf(month)))}`;
    }
    case 'month':
      return nameMonth(month);
    case 'quarter': {
      const start = monthOf(value) + quarters * 3;
      return `${yearOf(start)}-Q${quarterOf(start)}`;
    }
    case 'year':
      return String(Number(value) + yearOf(now) - yearOf(was));
    case 'month number':
      return wrap(now - was, 12);
    case 'quarter number':
      return wrap(quarters, 4);
    default:
      return value;
  }
}

export function monthNames(month: number): string[] {
  const name = MONTHS[month % 12] ?? '';
  return [name, name.slice(0, 3)];
}

/** How titles and file names write the `size` months that start at `month`: a month, a quarter or a year. */
export function spellingsOf(month: number, size: number): string[] {
  const year = String(yearOf(month));
  if (size === 12) return [year];
  if (size === 3) {
    const quarter = `Q${quarterOf(month)}`;
    return [`${quarter} ${year}`, `${year}-${quarter}`, quarter, year];
  }
  const number = pad((month % 12) + 1);
  return [
    ...monthNames(month).flatMap((name) => [`${name} ${year}`, name]),
    ...['-', '_', '', '/'].map((mark) => year + mark + number),
    `${number}/${year}`,
    year,
  ];
}

export function pairUp(was: string[], now: string[]): Pair[] {
  return was.map((text, index) => [text, now[index] ?? text]);
}

/** The first and the last month. */
export type Span = [number, number];

/** The names of each month, quarter and year that holds one span, beside those that hold the other. */
export function spanPairs(was: Span, now: Span, mustFill: boolean): Pair[] {
  const sizeOf = ([first, last]: Span): number | undefined =>
    [1, 3, 12].find(
      (size) =>
        Math.floor(first / size) === Math.floor(last / size) &&
        (!mustFill || last - first + 1 === size),
    );
  const size = Math.max(sizeOf(was) ?? 99, sizeOf(now) ?? 99);
  return [1, 3, 12]
    .filter((each) => each >= size)
    .flatMap((each) => pairUp(spellingsOf(was[0], each), spellingsOf(now[0], each)));
}
