// A follow-up changes the parts of the earlier query that it names, and keeps the rest.

import {
  COUNT,
  type Field,
  type Filter,
  isMeasure,
  isSame,
  type Measure,
  type Query,
  unique,
} from '../query/query';
import { isLevel } from '../query/roles';
import { assume, atMostOne, type Draft, demand, isAmount, isField } from './draft';
import { has, hasMark, ofKind } from './phrase';
import { sizeOf } from './ranked-query';
import { withSort } from './sort-order';

/** A goal that names nothing to compute or show can only be about the earlier answer. */
export function isFollowUp(draft: Draft): boolean {
  const { phrases, measures, amounts, subjects, rank } = draft;
  if (hasMark(phrases, 'profile', 'columns', 'convert')) return false;
  if (hasMark(phrases, 'follow', 'also')) return true;
  const isRows = has(phrases, 'rows', 'edge', 'subject');
  return measures.length + amounts.length + subjects.length === 0 && !isRows && !rank?.key;
}

export function amend(earlier: Query, draft: Draft): Query {
  const { phrases, thresholds } = draft;
  demand(!has(phrases, 'edge') && !hasMark(phrases, 'different') && !draft.compares);
  const narrowed = {
    ...earlier,
    filters: mergeFilters(earlier.filters, draft),
    thresholds: thresholds.length > 0 ? thresholds : earlier.thresholds,
  };
  const listsRows = hasMark(phrases, 'list') && earlier.measures.length > 0;
  demand(
    !listsRows || !earlier.rank,
    'I cannot list the rows behind a ranking. Name the ones that you want.',
  );
  const query = reshape(
    listsRows ? { ...narrowed, measures: [], groups: [], sort: null } : narrowed,
    draft,
  );
  demand(query.groups.length > 0 || query.thresholds.length === 0);
  return withSort(draft, query);
}

/** "only 2015" replaces the earlier year; "also 2015" joins it. */
function mergeFilters(earlier: Filter[], { filters, phrases }: Draft): Filter[] {
  return filters.reduce((kept, filter) => {
    const [condition] = filter;
    const rival = kept.find((other) => competes(other, filter));
    const others = kept.filter((other) => !competes(other, filter));
    const rivalTest = rival?.[0]?.test;
    if (
      !hasMark(phrases, 'also') ||
      rivalTest?.kind !== 'values' ||
      condition?.test.kind !== 'values'
    ) {
      return unique([...others, filter]);
    }
    demand(isSame(rival?.[0]?.field, condition.field));
    const values = unique([...rivalTest.values, ...condition.test.values]);
    return [...others, [{ ...condition, test: { kind: 'values', values } }]];
  }, earlier);
}

function competes([old, ...oldRest]: Filter, [fresh, ...freshRest]: Filter): boolean {
  if (!old || !fresh || oldRest.length + freshRest.length > 0) return false;
  if (old.field.column !== fresh.field.column || fresh.negated) return false;
  const cycleOf = ({ part }: Field): string =>
    /calendar|weekday/.test(part ?? '') ? String(part) : '';
  if (cycleOf(old.field) !== cycleOf(fresh.field)) return false;
  if (old.test.kind !== 'compare' || fresh.test.kind !== 'compare') return true;
  return old.test.comparison[0] === fresh.test.comparison[0];
}

function reshape(query: Query, draft: Draft): Query {
  const { table, phrases, rank } = draft;
  const adds = hasMark(phrases, 'also');
  const isRanking = rank !== null || query.rank !== null;
  const isKey = (item: Field | Measure): boolean =>
    isMeasure(item) || (isRanking && isAmount(table, item));
  const keys = [
    ...(rank?.key ? [rank.key] : []),
    ...draft.by.filter(isKey),
    ...draft.measures,
    ...draft.amounts,
  ];
  // In "only paid customers", the noun is no new grouping.
  const carriers = phrases.flatMap((each, index) =>
    !rank && each.kind === 'field' && phrases[index - 1]?.kind === 'filter' ? each.field : [],
  );
  const subjects = draft.subjects.filter((field) => !carriers.includes(field));
  const groups = [...subjects, ...draft.by.filter(isField).filter((field) => !isKey(field))];
  const aggregate = atMostOne(ofKind(phrases, 'aggregate'))?.aggregate;
  const count = rank ? sizeOf(rank, draft) : (draft.count ?? query.rank?.count);
  demand(draft.count === null || isRanking);
  const descending = rank?.descending ?? query.rank?.descending ?? true;
  const within = query.rank?.within ?? [];
  if (query.measures.length === 0 && groups.length === 0 && keys.every(isField)) {
    demand(!aggregate && (isRanking || keys.length === 0));
    const column = atMostOne(keys)?.column ?? query.rank?.column ?? null;
    demand(column || !rank, 'Say which column to rank by.');
    const columns =
      query.columns.length > 0 && column ? unique([...query.columns, column]) : query.columns;
    return { ...query, columns, rank: count ? { count, descending, column, within } : null };
  }
  demand(
    query.measures.length > 0 || !query.rank,
    'I cannot calculate with the rows of a ranking.',
  );
  const measures = measuresFor(query, draft, keys, adds);
  const next = {
    ...query,
    columns: [],
    measures: measures.length > 0 ? measures : [COUNT],
    groups: groups.length > 0 ? unique([...(adds ? query.groups : []), ...groups]) : query.groups,
    sort: groups.length + keys.length > 0 || aggregate ? null : query.sort,
  };
  const isNewQuestion = !rank && groups.length > 0 && keys.length > 0;
  demand(next.groups.length > 0 || !count);
  return {
    ...next,
    rank: count && !isNewQuestion ? { count, descending, column: null, within } : null,
  };
}

function measuresFor(
  query: Query,
  draft: Draft,
  keys: (Field | Measure)[],
  adds: boolean,
): Measure[] {
  const aggregate = atMostOne(ofKind(draft.phrases, 'aggregate'))?.aggregate;
  const computed = query.measures.flatMap((measure) =>
    measure.aggregate === 'count' || measure.aggregate === 'distinct' ? [] : measure,
  );
  const fresh = keys.map((key): Measure => {
    if (isMeasure(key)) return key;
    const [kept] = computed;
    const isAlike = kept && kept.aggregate !== 'last' && !isLevel(draft.table, key.column);
    return isAlike ? { aggregate: kept.aggregate, field: key } : assume(draft, key);
  });
  if (aggregate) {
    demand(computed.length > 0, 'Name the column to calculate with.');
    fresh.push(...computed.map(({ field }) => ({ aggregate, field })));
  }
  return unique(adds || fresh.length === 0 ? [...query.measures, ...fresh] : fresh);
}
