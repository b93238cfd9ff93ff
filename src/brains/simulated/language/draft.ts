// Sorts a goal's phrases by the part that they play, before any default is applied.

import type { ProfileData } from '../../../core/tool-data';
import { cite } from '../markdown';
import { columnOf, isDate, isNumeric, isQuantity } from '../query/columns';
import { type Field, type Filter, isMeasure, isSame, type Measure, unique } from '../query/query';
import { ofKind, type Phrase } from './phrase';

/** The words are known, but together they make no query. The message says why, if that is clear. */
export class Misfit extends Error {}

export interface Draft {
  table: ProfileData;
  phrases: Phrase[];
  measures: Measure[];
  /** Quantities that are named with no calculation. */
  amounts: Field[];
  /** Other columns that are named or asked for. */
  subjects: Field[];
  /** What follows "by" or "per". */
  by: (Field | Measure)[];
  filters: Filter[];
  rank: Extract<Phrase, { kind: 'rank' }> | null;
  count: number | null;
  descending: boolean | null;
  /** Sentences that tell the person of each default taken. */
  assumptions: string[];
}

export function draftOf(phrases: Phrase[], table: ProfileData): Draft {
  const named = phrases.flatMap((phrase) =>
    (phrase.kind === 'field' || phrase.kind === 'subject') && phrase.field ? phrase.field : [],
  );
  const rank = atMostOne(ofKind(phrases, 'rank'));
  const counts = [rank, ...ofKind(phrases, 'subject')].flatMap((phrase) => phrase?.count ?? []);
  const filters = ofKind(phrases, 'filter').map(({ filter }) => filter);
  checkFilters(filters);
  return {
    table,
    phrases,
    measures: unique(ofKind(phrases, 'measures').flatMap(({ measures }) => measures)),
    amounts: unique(named.filter((field) => isAmount(table, field))),
    subjects: unique(named.filter((field) => !isAmount(table, field))),
    by: unique(ofKind(phrases, 'by').flatMap(({ items }) => items)),
    filters: unique(filters),
    rank,
    count: atMostOne(unique(counts)),
    descending: ofKind(phrases, 'direction').at(-1)?.descending ?? null,
    assumptions: ofKind(phrases, 'rows').flatMap(({ assumed }) =>
      assumed ? `No column is called ${cite(assumed)}, so I took it to mean the rows.` : [],
    ),
  };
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
