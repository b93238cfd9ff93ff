// Sorts a goal's phrases by the part that they play, before any default is applied.

import type { ProfileData } from '../../../core/tool-data';
import { cite } from '../markdown';
import {
  columnOf,
  isDate,
  isNumeric,
  isQuantity,
  spacedName,
  usualAggregate,
} from '../query/columns';
import {
  type Aggregate,
  type Field,
  type Filter,
  isMeasure,
  isSame,
  type Measure,
  type Query,
  type Threshold,
  unique,
  wholeColumn,
} from '../query/query';
import { isLevel } from '../query/roles';
import { measureLabel } from '../query/wording';
import { hasMark, ofKind, type Phrase, type RankPhrase } from './phrase';
import type { Token } from './tokens';

/** The words are known, but together they make no query. The message says why, if that is clear. */
export class Misfit extends Error {}

/** A choice that may not be what was meant. It is said in the answer's lead. */
export interface Guess {
  /** Markdown. */
  text: string;
  /** The other likely reading, to offer as a link. */
  instead?: (query: Query) => Query;
}

export interface Draft {
  table: ProfileData;
  tokens: Token[];
  phrases: Phrase[];
  measures: Measure[];
  /** Quantities that are named with no calculation. */
  amounts: Field[];
  /** Other columns that are named or asked for. */
  subjects: Field[];
  /** What follows "by" or "per". */
  by: (Field | Measure)[];
  filters: Filter[];
  thresholds: Threshold[];
  rank: RankPhrase | null;
  compares: boolean;
  /** Several values are joined by "and", never by "or". */
  listsWithAnd: boolean;
  count: number | null;
  descending: boolean | null;
  /** Sentences that tell the person of each default taken. */
  assumptions: string[];
  guesses: Guess[];
}

export function draftOf(phrases: Phrase[], tokens: Token[], table: ProfileData): Draft {
  const named = namedFields(phrases);
  demand(ofKind(phrases, 'measures').every(({ isJoined }, index) => index === 0 || isJoined));
  const rank = atMostOne(ofKind(phrases, 'rank'));
  const counts = [rank, ...ofKind(phrases, 'subject')].flatMap((phrase) => phrase?.count ?? []);
  const filters = ofKind(phrases, 'filter').map(({ filter }) => filter);
  checkFilters(filters);
  return {
    table,
    tokens,
    phrases,
    guesses: [],
    measures: unique(ofKind(phrases, 'measures').flatMap(({ measures }) => measures)),
    amounts: unique(named.filter((field) => isAmount(table, field))),
    subjects: unique(named.filter((field) => !isAmount(table, field))),
    by: unique(ofKind(phrases, 'by').flatMap(({ items }) => items)),
    filters: unique(filters),
    thresholds: ofKind(phrases, 'threshold').map(({ threshold }) => threshold),
    compares: hasMark(phrases, 'compare') || says({ tokens }, 'vs|versus'),
    listsWithAnd: says({ tokens }, 'and') && !says({ tokens }, 'or'),
    rank,
    count: atMostOne(unique(counts)),
    descending: ofKind(phrases, 'direction').at(-1)?.descending ?? null,
    assumptions: ofKind(phrases, 'rows').flatMap(({ assumed }) =>
      assumed ? `No column is called ${cite(assumed)}, so I took it to mean the rows.` : [],
    ),
  };
}

export function namedFields(phrases: Phrase[]): Field[] {
  return phrases.flatMap((phrase) =>
    (phrase.kind === 'field' || phrase.kind === 'subject') && phrase.field ? phrase.field : [],
  );
}

/** "top 5 rows by price, showing name" asks for rows, whatever columns follow. */
export function startsWithRows({ phrases }: Draft): boolean {
  const first = phrases.find(
    ({ kind }) => kind === 'rows' || kind === 'subject' || kind === 'field' || kind === 'edge',
  );
  return first !== undefined && namedFields([first]).length === 0;
}

/** Picks a calculation for a column that came without one, and says so. */
export function assume(
  draft: Draft,
  field: Field,
  aggregate: Aggregate = isLevel(draft.table, field.column) ? 'last' : usualAggregate(field.column),
): Measure {
  if (aggregate === 'last') {
    draft.guesses.push({
      text: `I took ${cite(field.column)} to be a running figure, so this is its last value by date.`,
      instead: (query) => ({ ...query, measures: [{ aggregate: 'average', field }] }),
    });
    return { aggregate, field };
  }
  const word = measureLabel({ aggregate, field: wholeColumn('') }).trim();
  const isInName = spacedName(field.column)
    .split(' ')
    .some((part) => part === word || part === aggregate);
  if (!isInName) {
    draft.assumptions.push(
      `You named no calculation for ${cite(field.column)}, so I took the ${word}.`,
    );
  }
  return { aggregate, field };
}

/** Whether the goal has one of the words `a|b`. */
export function says({ tokens }: Pick<Draft, 'tokens'>, choices: string): boolean {
  return tokens.some(({ kind, key }) => kind === 'word' && choices.split('|').includes(key));
}

export function demand(holds: unknown, reason = ''): asserts holds {
  if (!holds) throw new Misfit(reason);
}

export function atMostOne<Item>(items: Item[]): Item | null {
  demand(items.length <= 1);
  return items[0] ?? null;
}

export function isAmount(table: ProfileData, field: Field): boolean {
  return field.part === null && isQuantity(columnOf(table, field.column));
}

export function isField(item: Field | Measure): item is Field {
  return !isMeasure(item);
}

export function checkMeasure(measure: Measure, table: ProfileData): void {
  if (measure.aggregate === 'count' || measure.aggregate === 'distinct') return;
  const column = columnOf(table, measure.field.column);
  const isExtreme = measure.aggregate === 'min' || measure.aggregate === 'max';
  const example = column.values
    .map(({ value }) => String(value))
    .find((text) => Number.isNaN(Number(text)));
  const held = isDate(column) ? 'dates' : `text${example ? `, such as ${cite(example)}` : ''}`;
  demand(
    isNumeric(column) || (isExtreme && isDate(column)),
    `I cannot calculate with ${cite(column.name)}: it holds ${held}.`,
  );
}

/** "2012 … 2014" as two conditions would match nothing, so something else was meant. */
function checkFilters(filters: Filter[]): void {
  const fields = unique(filters).flatMap(([only, other]) =>
    only && !other && only.test.kind === 'values' && !only.negated ? only.field : [],
  );
  demand(fields.every((field, index) => fields.findIndex((each) => isSame(each, field)) === index));
}
