// Conditions on time. There is no clock here, so "last month" is never understood.

import type { ColumnProfile } from '../../../core/tool-data';
import { isDate, isYear } from '../query/columns';
import {
  type Comparison,
  type Condition,
  type DatePart,
  MONTHS,
  type Test,
  WEEKDAYS,
} from '../query/query';
import {
  after,
  before,
  either,
  list,
  map,
  maybe,
  meanings,
  only,
  optional,
  type Rule,
  sequence,
  token,
  words,
} from './rules';
import { column, datePart, impliedTime, number } from './terms';

/** `label` is what the SQL for `part` gives, such as 2015, "2015-03" or "2015-Q1". */
interface Period {
  part: DatePart;
  label: string | number;
}

interface PeriodTest {
  part: DatePart;
  test: Test;
}

const pad = (value: number): string => String(value).padStart(2, '0');

const year = token(({ kind, key }) =>
  kind === 'number' && /^(1[5-9]|2[01])\d\d$/.test(key) ? Number(key) : undefined,
);

const month = meanings(
  MONTHS.map((name, index): [number, string] => {
    const full = name.toLowerCase();
    return [
      index + 1,
      [...new Set([full, full.slice(0, 3), full.replace(/ember$/, '')])].join('|'),
    ];
  }),
);

const quarter = meanings(
  ['first', 'second', 'third', 'fourth'].map((ordinal, index): [number, string] => [
    index + 1,
    `q${index + 1}|${ordinal} quarter|quarter ${index + 1}`,
  ]),
);

const weekday = meanings(
  WEEKDAYS.map((name, index): [number, string] => [index + 1, `${name}|${name}s`.toLowerCase()]),
);

const dayOfMonth = before(only(number, Number.isInteger), maybe('st|nd|rd|th'));
const ofYear = after(maybe('of|,'), year);

function lastDayOf(yearNumber: number, monthNumber: number): number {
  return new Date(Date.UTC(yearNumber, monthNumber, 0)).getUTCDate();
}

function dayPeriod(yearNumber: number, monthNumber: number, day: number): Period | undefined {
  if (monthNumber < 1 || monthNumber > 12 || day < 1 || day > lastDayOf(yearNumber, monthNumber)) {
    return undefined;
  }
  return { part: 'day', label: `${yearNumber}-${pad(monthNumber)}-${pad(day)}` };
}

/** 3/4/2015 could be March or April, so it is not read. */
function readDate(text: string): Period | undefined {
  const [first = 0, second = 0, third] = text.split(/[-/.]/).map(Number);
  if (third === undefined) return dayPeriod(first, second, 1) && { part: 'month', label: text };
  if (first > 999) return dayPeriod(first, second, third);
  if (third < 1000) return undefined;
  const dayFirst = dayPeriod(third, second, first);
  const monthFirst = dayPeriod(third, first, second);
  return dayFirst && monthFirst && first !== second ? undefined : (dayFirst ?? monthFirst);
}

function inYear({ part, label }: Period, yearNumber: number): Period {
  if (part === 'calendar month')
    return { part: 'month', label: `${yearNumber}-${pad(Number(label))}` };
  if (part === 'calendar quarter') return { part: 'quarter', label: `${yearNumber}-Q${label}` };
  return { part, label };
}

const partOfAnyYear = either<Period>(
  map(month, (label) => ({ part: 'calendar month', label })),
  map(quarter, (label) => ({ part: 'calendar quarter', label })),
);

const period = after(
  maybe('the'),
  either<Period>(
    map(after(maybe('year'), year), (label) => ({ part: 'year', label })),
    token(({ kind, key }) =>
      kind === 'date' || /^\d{4}-\d\d-\d\d$/.test(key) ? readDate(key) : undefined,
    ),
    partOfAnyYear,
    map(sequence(partOfAnyYear, ofYear), ([part, number]) => inYear(part, number)),
    map(sequence(year, maybe('-'), partOfAnyYear), ([number, , part]) => inYear(part, number)),
    map(sequence(month, dayOfMonth, ofYear), ([name, day, number]) => dayPeriod(number, name, day)),
    map(sequence(dayOfMonth, maybe('of'), month, ofYear), ([day, , name, number]) =>
      dayPeriod(number, name, day),
    ),
    map(weekday, (label) => ({ part: 'weekday', label })),
  ),
);

/** In "March and April 2015", both months are in 2015. */
function shareYear(periods: Period[]): Period[] {
  const last = periods.at(-1);
  if (last?.part !== 'month' && last?.part !== 'quarter') return periods;
  return periods.map((each) => inYear(each, Number(String(last.label).slice(0, 4))));
}

function daysOf({ part, label }: Period): [string, string] | undefined {
  const [yearNumber = 0, index = 0] = String(label).split(/-Q?/).map(Number);
  if (part === 'day') return [String(label), String(label)];
  const months: Partial<Record<DatePart, [number, number]>> = {
    year: [1, 12],
    quarter: [index * 3 - 2, index * 3],
    month: [index, index],
  };
  const [first, last] = months[part] ?? [];
  if (!first || !last) return undefined;
  return [
    `${yearNumber}-${pad(first)}-01`,
    `${yearNumber}-${pad(last)}-${lastDayOf(yearNumber, last)}`,
  ];
}

function rangeOf(from: Period, to: Period): PeriodTest | undefined {
  const [start = from] = shareYear([from, to]);
  const isAlike = start.part === to.part;
  const low = isAlike ? start.label : daysOf(start)?.[0];
  const high = isAlike ? to.label : daysOf(to)?.[1];
  if (low === undefined || high === undefined || low > high) return undefined;
  return { part: isAlike ? to.part : 'day', test: { kind: 'between', low, high } };
}

function anyOf(periods: Period[]): PeriodTest | undefined {
  const shared = shareYear(periods);
  const part = shared[0]?.part;
  if (!part || shared.some((each) => each.part !== part)) return undefined;
  return { part, test: { kind: 'values', values: shared.map(({ label }) => label) } };
}

function bound(comparison: Comparison, { part, label }: Period): PeriodTest {
  return { part, test: { kind: 'compare', comparison, value: label } };
}

const leading = meanings<Comparison>([
  ['<', 'before|earlier than|prior to|<'],
  ['<=', 'until|till|through|up to|up until|on or before|in or before|no later than|<='],
  ['>', 'after|later than|>'],
  ['>=', 'since|starting|starting from|on or after|in or after|no earlier than|>='],
]);

const trailing = meanings<Comparison>([
  ['<=', 'or earlier|and earlier|or before'],
  ['>=', 'or later|and later|or after|onwards|onward'],
]);

const within = maybe('in|on|during|for|from|of|=');
const range = either(
  sequence(after(words('between'), period), after(words('and|-|to'), period)),
  sequence(after(within, period), after(words('to|through|until|till|-|–'), period)),
);

const periodTest = either<PeriodTest>(
  map(
    after(within, list(period, sequence(words('and|or|,|, and|, or|vs|versus'), maybe('in|on')))),
    anyOf,
  ),
  map(before(range, maybe('inclusive')), ([from, to]) => rangeOf(from, to)),
  map(sequence(leading, period), ([comparison, limit]) => bound(comparison, limit)),
  map(sequence(within, period, trailing), ([, limit, comparison]) => bound(comparison, limit)),
  map(sequence(within, maybe('the'), year, words('s')), ([, , low]) =>
    low % 10 === 0 ? { part: 'year', test: { kind: 'between', low, high: low + 9 } } : undefined,
  ),
  meanings<PeriodTest>([
    [{ part: 'weekday', test: { kind: 'values', values: [6, 7] } }, 'weekend|weekends|on weekends'],
    [{ part: 'weekday', test: { kind: 'between', low: 1, high: 5 } }, 'on weekdays|on a weekday'],
  ]),
);

const timeColumn = either<ColumnProfile>(
  before(
    only(column, (found) => isDate(found) || isYear(found)),
    maybe('is|was|are|were'),
  ),
  after(optional(sequence(datePart, maybe('is|was'))), impliedTime),
);

export const timeCondition: Rule<Condition> = map(
  sequence(timeColumn, maybe('not|!=|<>'), periodTest),
  ([source, not, { part, test }]) => {
    if (isYear(source) && part !== 'year') return undefined;
    return {
      field: { column: source.name, part: isYear(source) ? null : part },
      test,
      negated: not !== null,
    };
  },
);
