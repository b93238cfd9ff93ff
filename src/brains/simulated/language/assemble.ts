// From a draft to a query. A part of the draft that finds no place is a `Misfit`, never ignored.

import { cite } from '../markdown';
import { columnOf, isDate, isUnique, isYear, timelineOf, usualAggregate } from '../query/columns';
import {
  type Aggregate,
  ALL_ROWS,
  COUNT,
  type Field,
  isMeasure,
  isSame,
  type Measure,
  type Query,
  type Sort,
  unique,
  wholeColumn,
} from '../query/query';
import { measureLabel } from '../query/wording';
import { atMostOne, type Draft, demand, isAmount, isField } from './draft';
import { hasMark, ofKind } from './phrase';

/** What "top" means with no number. */
export const USUAL_TOP = 10;

export function assemble(draft: Draft): Query {
  const thresholds = ofKind(draft.phrases, 'threshold').map(({ threshold }) => threshold);
  const base = { ...ALL_ROWS, filters: draft.filters, thresholds };
  demand(ofKind(draft.phrases, 'aggregate').length === 0, 'Name the column to calculate with.');
  const query = draft.rank ? ranked(draft, draft.rank, base) : unranked(draft, base);
  return withSort(draft, query);
}

export function assume(
  draft: Draft,
  field: Field,
  aggregate: Aggregate = usualAggregate(field.column),
): Measure {
  const measure: Measure = { aggregate, field };
  const word = measureLabel({ aggregate, field: wholeColumn('') }).trim();
  draft.assumptions.push(
    `You named no calculation for ${cite(field.column)}, so I took the ${word}.`,
  );
  return measure;
}

function ranked(draft: Draft, rank: NonNullable<Draft['rank']>, base: Query): Query {
  const { table, phrases } = draft;
  demand(ofKind(phrases, 'edge').length === 0);
  const byKeys = draft.by.filter((item) => isMeasure(item) || isAmount(table, item));
  const byGroups = draft.by.filter(isField).filter((field) => !isAmount(table, field));
  const keys = unique([...(rank.key ? [rank.key] : []), ...byKeys]);
  const key = atMostOne(keys) ?? draft.measures[0] ?? draft.amounts[0] ?? null;
  const isEach = ofKind(phrases, 'by').some((phrase) => phrase.isEach);
  const isOfRows =
    ofKind(phrases, 'rows').length > 0 || ofKind(phrases, 'subject').some(({ field }) => !field);
  const count = draft.count ?? (rank.isSuperlative ? 1 : USUAL_TOP);
  const { descending } = rank;
  const rowsBy = (column: string, within: Field[], shown: Field[]): Query => {
    demand(draft.measures.length === 0 && base.thresholds.length === 0);
    const columns =
      shown.length > 0
        ? unique([...within, ...shown].map((field) => field.column).concat(column))
        : [];
    return { ...base, columns, rank: { count, descending, column, within } };
  };
  const extras = draft.amounts.filter((field) => !isSame(field, key));
  if (draft.subjects.length === 0) {
    if (!key && isOfRows && byGroups.length === 1 && byGroups[0])
      return rowsBy(byGroups[0].column, [], []);
    demand(key, 'Say what to rank by, for example “top 5 by” and a column.');
    const isPlain = rank.isSuperlative && draft.count === null && !isOfRows;
    if (isField(key) && (isPlain || isOfRows || isEach || byGroups.length === 0)) {
      // "highest price" is a maximum, which another reading gives; "the heaviest" is a row.
      return rowsBy(
        key.column,
        byGroups,
        isOfRows ? draft.amounts.filter(() => extras.length > 0) : extras,
      );
    }
  }
  const [groups, within] = draft.subjects.length > 0 ? [draft.subjects, byGroups] : [byGroups, []];
  demand(groups.length > 0);
  if (key && isField(key)) {
    const isPerRow = groups.some((field) => isUnique(table, field)) || !isAmount(table, key);
    if (isPerRow || hasListedColumns(draft))
      return rowsBy(key.column, within, [...groups, ...extras]);
  }
  const extreme = descending ? 'max' : 'min';
  const leadOf = (field: Field): Measure =>
    assume(draft, field, rank.key && usualAggregate(field.column) !== 'sum' ? extreme : undefined);
  const lead = key ? (isMeasure(key) ? key : leadOf(key)) : COUNT;
  const measures = unique([
    lead,
    ...draft.measures,
    ...extras.map((field) => assume(draft, field)),
  ]);
  return { ...base, measures, groups, rank: { count, descending, column: null, within } };
}

/** "top 5 rows by price, showing name" asks for rows, whatever columns follow. */
function hasListedColumns({ phrases }: Draft): boolean {
  const rows = phrases.findIndex(
    (phrase) => phrase.kind === 'rows' || (phrase.kind === 'subject' && !phrase.field),
  );
  return (
    rows >= 0 &&
    !phrases.slice(0, rows).some((phrase) => phrase.kind === 'field' || phrase.kind === 'subject')
  );
}

function unranked(draft: Draft, base: Query): Query {
  const { phrases, subjects, amounts, table } = draft;
  const isSorting = draft.descending !== null || hasMark(phrases, 'list');
  const byMeasures = draft.by.filter(isMeasure);
  const byFields = draft.by.filter(isField);
  const measures = unique([
    ...draft.measures,
    ...byMeasures,
    ...base.thresholds.map(({ measure }) => measure),
  ]);
  if (measures.length > 0) return summary(draft, base, measures, byFields);
  const [byField] = byFields;
  const isByAmount = byField && isAmount(table, byField) && amounts.length === 0;
  if (
    byField &&
    isByAmount &&
    subjects.length > 0 &&
    !subjects.some((field) => isUnique(table, field))
  ) {
    return summary(draft, base, [assume(draft, byField)], byFields.slice(1));
  }
  const isOrderKey =
    byField &&
    byFields.length === 1 &&
    amounts.length === 0 &&
    (isSorting || (isByAmount && subjects.length > 0));
  if (
    byField &&
    isOrderKey &&
    (draft.descending !== null || isByAmount || isUnique(table, byField))
  ) {
    const sort = {
      by: wholeColumn(byField.column),
      descending: draft.descending ?? Boolean(isByAmount),
    };
    return { ...listing(draft, base, subjects.length > 0 ? [...subjects, byField] : []), sort };
  }
  const isChart = ofKind(phrases, 'chart').length > 0;
  const isScatter = isChart && amounts.length === 2 && subjects.length + byFields.length === 0;
  if (isScatter) return listing(draft, base, amounts);
  const isListing =
    hasMark(phrases, 'list', 'save', 'convert') ||
    ofKind(phrases, 'edge').length > 0 ||
    draft.count !== null ||
    ofKind(phrases, 'sort').length > 0 ||
    phrases.some(
      (phrase) =>
        phrase.kind === 'rows' &&
        phrase.assumed === null &&
        !draft.filters.length &&
        subjects.length > 0,
    );
  const isFigure =
    amounts.length > 0 &&
    (byField ||
      isChart ||
      hasMark(phrases, 'compare') ||
      (subjects.length === 0 && !isListing && draft.filters.length > 0));
  if (isFigure) {
    const groups = byField || subjects.length > 0 || !isChart ? byFields : timelineFor(draft);
    return summary(
      draft,
      base,
      amounts.map((field) => assume(draft, field)),
      groups,
    );
  }
  const [subject] = subjects;
  const isTally =
    subject &&
    subjects.length === 1 &&
    amounts.length === 0 &&
    !isUnique(table, subject) &&
    draft.count === null &&
    ofKind(phrases, 'edge').length === 0 &&
    !hasListedColumns(draft);
  if (byField || isTally || (subject && hasMark(phrases, 'different')))
    return summary(draft, base, [COUNT], byFields);
  const named = phrases.flatMap((phrase) =>
    (phrase.kind === 'field' || phrase.kind === 'subject') && phrase.field ? phrase.field : [],
  );
  const tested =
    ofKind(phrases, 'subject').length > 0 && named.length > 0
      ? draft.filters.flat().map(({ field }) => field)
      : [];
  return listing(draft, base, [...named, ...tested]);
}

function timelineFor({ table, phrases }: Draft): Field[] {
  if (hasMark(phrases, 'compare')) return [];
  const time = atMostOne(table.columns.filter((column) => isDate(column) || isYear(column)));
  demand(time, 'Say what to chart it by, for example “by” and a column.');
  return [timelineOf(time)];
}

function summary(draft: Draft, base: Query, named: Measure[], byFields: Field[]): Query {
  const { phrases, table } = draft;
  demand(draft.count === null && ofKind(phrases, 'edge').length === 0);
  const covered = named.flatMap((measure) => ('field' in measure ? measure.field : []));
  demand(
    draft.amounts.every((field) => covered.some((other) => isSame(other, field))) ||
      draft.measures.length === 0,
  );
  // In "customers with an email", the column after the figure is a condition and not a grouping.
  const firstMeasure = phrases.findIndex(({ kind }) => kind === 'measures');
  const isOpen = hasMark(phrases, 'compare') || firstMeasure < 0;
  demand(
    isOpen ||
      !phrases
        .slice(firstMeasure)
        .some(
          (phrase) =>
            phrase.kind === 'field' && !covered.some((field) => isSame(field, phrase.field)),
        ),
  );
  demand(
    draft.measures.length === 0 ||
      base.thresholds.length > 0 ||
      ofKind(phrases, 'subject').length === 0,
  );
  const compared = hasMark(phrases, 'compare')
    ? draft.filters
        .flat()
        .flatMap(({ field, test }) =>
          test.kind === 'values' && test.values.length > 1 ? field : [],
        )
    : [];
  const groups = unique([...draft.subjects, ...compared, ...byFields]);
  const extras = draft.amounts.filter((field) => !covered.some((other) => isSame(other, field)));
  const measures = [...named, ...extras.map((field) => assume(draft, field))];
  const [first, ...others] = measures;
  if (groups.length === 0 && base.thresholds.length > 0) {
    // "how many states have more than 100 airports"
    demand(first?.aggregate === 'distinct' && others.length > 0);
    return { ...base, measures: others, groups: [first.field] };
  }
  demand(groups.length > 0 || !hasMark(phrases, 'compare') || measures.length > 1);
  const isPerUnit = ofKind(phrases, 'by').some(
    ({ items, isEach }) =>
      isEach &&
      items.some(
        (item) =>
          isField(item) &&
          isAmount(table, item) &&
          columnOf(table, item.column).distinct > 0 &&
          usualAggregate(item.column) === 'sum',
      ),
  );
  demand(!isPerUnit, 'I cannot divide one column by another. To group by a number, say “by”.');
  return { ...base, measures, groups };
}

function listing(draft: Draft, base: Query, fields: Field[]): Query {
  demand(
    !hasMark(draft.phrases, 'different') &&
      (!hasMark(draft.phrases, 'compare') || fields.length > 1),
  );
  const edge = atMostOne(ofKind(draft.phrases, 'edge'));
  const count = edge?.count ?? draft.count;
  const rank =
    count === null ? null : { count, descending: edge?.isLast ?? false, column: null, within: [] };
  return { ...base, columns: unique(fields.map(({ column }) => column)), rank };
}

/** Sorting a summary by a column means sorting by its figure. */
export function withSort(draft: Draft, query: Query): Query {
  const by = atMostOne(ofKind(draft.phrases, 'sort'))?.by ?? null;
  if (!by && (draft.descending === null || (query.sort && draft.by.length > 0))) return query;
  const descending = draft.descending ?? false;
  const [lead] = query.measures;
  if (!lead) {
    const key =
      by ??
      query.sort?.by ??
      (query.columns.length === 1 ? wholeColumn(query.columns[0] ?? '') : null);
    demand(key && isField(key), 'Say which column to sort by.');
    const sort: Sort = { by: wholeColumn(key.column), descending };
    if (!query.rank || query.rank.column) return { ...query, sort };
    // The first rows of a sorted table are its top or bottom.
    return {
      ...query,
      rank: { ...query.rank, column: key.column, descending: descending !== query.rank.descending },
    };
  }
  demand(query.groups.length > 0);
  if (!by || isMeasure(by)) return { ...query, sort: { by: by ?? lead, descending } };
  const key =
    query.groups.find((group) => isSame(group, by)) ??
    query.groups.find((group) => group.column === by.column) ??
    query.measures.find((measure) => 'field' in measure && measure.field.column === by.column);
  demand(key, `The result has no ${cite(by.column)} to sort by.`);
  return { ...query, sort: { by: key, descending } };
}
