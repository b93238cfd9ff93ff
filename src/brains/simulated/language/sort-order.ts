import { cite } from '../markdown';
import {
  type Field,
  isMeasure,
  isSame,
  type Measure,
  type Query,
  wholeColumn,
} from '../query/query';
import { atMostOne, type Draft, demand, isField } from './draft';
import { ofKind } from './phrase';

export function withSort(draft: Draft, query: Query): Query {
  const by = atMostOne(ofKind(draft.phrases, 'sort'))?.by ?? null;
  if (!by && draft.descending === null) return query;
  const descending = draft.descending ?? false;
  const [lead] = query.measures;
  if (!lead) return sortRows(query, by ?? query.sort?.by, descending);
  demand(query.groups.length > 0);
  return { ...query, sort: { by: keyInSummary(query, by ?? lead), descending } };
}

function sortRows(query: Query, by: Field | Measure | undefined, descending: boolean): Query {
  const { rank, columns } = query;
  demand(!by || isField(by));
  const column = by?.column ?? rank?.column ?? (columns.length === 1 ? columns[0] : undefined);
  demand(column, 'Say which column to sort by.');
  if (!rank || rank.column) return { ...query, sort: { by: wholeColumn(column), descending } };
  // The first rows of a sorted table are its top or its bottom.
  const shown = columns.length > 0 && !columns.includes(column) ? [...columns, column] : columns;
  return {
    ...query,
    columns: shown,
    sort: null,
    rank: { ...rank, column, descending: descending !== rank.descending },
  };
}

/** Sorting a summary by a column means sorting by its figure. */
function keyInSummary({ groups, measures }: Query, by: Field | Measure): Field | Measure {
  if (isMeasure(by)) return by;
  const key =
    groups.find((group) => isSame(group, by)) ??
    groups.find((group) => group.column === by.column) ??
    measures.find((measure) => 'field' in measure && measure.field.column === by.column);
  demand(key, `The result has no ${cite(by.column)} to sort by.`);
  return key;
}
