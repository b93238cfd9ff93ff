// A question about one table, as data. `language/` reads one from words; this folder turns it into
// SQL, back into words, and into an answer.

export type DatePart =
  | 'year'
  | 'quarter'
  | 'month'
  | 'week'
  | 'day'
  | 'hour'
  | 'weekday'
  | 'calendar month'
  | 'calendar quarter';

/** A column, or a part of a date column. */
export interface Field {
  column: string;
  part: DatePart | null;
}

export type Aggregate = 'sum' | 'average' | 'median' | 'min' | 'max' | 'last' | 'distinct';

export type Measure = { aggregate: 'count' } | { aggregate: Aggregate; field: Field };

export type Comparison = '<' | '<=' | '>' | '>=';
export type Literal = string | number | boolean;

export type Test =
  | { kind: 'values'; values: Literal[] }
  | { kind: 'compare'; comparison: Comparison; value: Literal }
  | { kind: 'compare columns'; comparison: Comparison; other: string }
  | { kind: 'between'; low: Literal; high: Literal }
  | { kind: 'text'; position: 'contains' | 'starts with' | 'ends with'; text: string }
  | { kind: 'empty' };

export interface Condition {
  field: Field;
  test: Test;
  negated: boolean;
}

/** A row passes when any one of the conditions holds. */
export type Filter = Condition[];

export interface Threshold {
  measure: Measure;
  comparison: Comparison;
  value: number;
}

/** Groups are ranked by the first measure. Rows are ranked by `column`, or else by file order. */
export interface Rank {
  count: number;
  descending: boolean;
  column: string | null;
  within: Field[];
}

export interface Sort {
  by: Field | Measure;
  descending: boolean;
}

/** Only the rows where a column has one sign. Negative amounts then count without their sign. */
export interface Side {
  column: string;
  sign: 'negative' | 'positive';
}

/** With no measures it lists rows: `columns` of them, or all columns if that is empty. */
export interface Query {
  measures: Measure[];
  groups: Field[];
  columns: string[];
  filters: Filter[];
  thresholds: Threshold[];
  rank: Rank | null;
  sort: Sort | null;
  side: Side | null;
  /** The person's word for the rows that are counted, in the plural. */
  noun: string | null;
}

export type ChartKind = 'bar' | 'line' | 'area' | 'scatter' | 'pie';

export const COUNT: Measure = { aggregate: 'count' };

export const ALL_ROWS: Query = {
  measures: [],
  groups: [],
  columns: [],
  filters: [],
  thresholds: [],
  rank: null,
  sort: null,
  side: null,
  noun: null,
};

export const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );
export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

/** The parts that are numbered from 1 and shown by name. */
export const PART_NAMES: Partial<Record<DatePart, string[]>> = {
  'calendar month': MONTHS,
  'calendar quarter': ['Q1', 'Q2', 'Q3', 'Q4'],
  weekday: WEEKDAYS,
};

export function wholeColumn(column: string): Field {
  return { column, part: null };
}

export function isMeasure(item: Field | Measure): item is Measure {
  return 'aggregate' in item;
}

export function isSame(left: unknown, right: unknown): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}

export function unique<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

export function measuredColumns(query: Query): string[] {
  return unique(
    query.measures.flatMap((measure) => ('field' in measure ? measure.field.column : [])),
  );
}

export function filteredColumns(query: Query): string[] {
  return unique(query.filters.flat().map(({ field }) => field.column));
}

export function isNarrowed({ filters, side }: Query): boolean {
  return filters.length > 0 || Boolean(side);
}

/** Spellings with the same result are one value, in conditions and in groups alike. */
export function foldValue(text: string): string {
  return text.toLowerCase().replace(/\s+/g, ' ');
}
