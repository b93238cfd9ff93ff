import { isUnique, usualAggregate } from '../query/columns';
import { type Field, isSame, type Measure, type Query, unique } from '../query/query';
import { type Draft, demand, isAmount, isField } from './draft';
import { has, ofKind } from './phrase';

export function summaryQuery(draft: Draft, base: Query, measures: Measure[], by: Field[]): Query {
  demand(draft.count === null && !has(draft.phrases, 'edge'));
  checkNamedColumns(draft, measures);
  const groups = unique([
    ...draft.subjects,
    ...comparedFields(draft, measures, by),
    ...withoutPerRow(draft, measures, by),
  ]);
  const [first, ...others] = measures;
  if (groups.length === 0 && base.thresholds.length > 0) {
    // "how many regions have more than 100 orders"
    demand(first?.aggregate === 'distinct' && others.length > 0);
    return { ...base, measures: others, groups: [first.field] };
  }
  demand(groups.length > 0 || !draft.compares || measures.length > 1);
  return { ...base, measures, groups };
}

/** A column before the figure is a grouping. After it, it is likelier part of a condition. */
function checkNamedColumns(
  { phrases, amounts, measures: explicit, compares, thresholds }: Draft,
  measures: Measure[],
): void {
  const isMeasured = (field: Field): boolean =>
    measures.some((measure) => 'field' in measure && isSame(measure.field, field));
  demand(amounts.every(isMeasured));
  if (explicit.length === 0) return;
  const later = phrases.slice(phrases.findIndex(({ kind }) => kind === 'measures'));
  demand(compares || ofKind(later, 'field').every(({ field }) => isMeasured(field)));
  demand(thresholds.length > 0 || !has(phrases, 'subject'));
}

/** "North vs South" wants a figure for each, and so does "the average for North and South". */
function comparedFields(draft: Draft, [lead]: Measure[], by: Field[]): Field[] {
  const isAddedUp = !lead || ['sum', 'count', 'distinct'].includes(lead.aggregate);
  const isForEach = draft.listsWithAnd && !isAddedUp && by.length + draft.subjects.length === 0;
  if (!draft.compares && !isForEach) return [];
  return draft.filters
    .flat()
    .flatMap(({ field, test, negated }) =>
      test.kind === 'values' && test.values.length > 1 && !negated ? field : [],
    );
}

/** "per" can also mean division. That is plain only where each row is one of the things. */
function withoutPerRow({ phrases, table }: Draft, measures: Measure[], by: Field[]): Field[] {
  const per = ofKind(phrases, 'by').flatMap(({ items, isEach }) =>
    isEach ? items.filter(isField) : [],
  );
  const divides = per.some(
    (field) => isAmount(table, field) && usualAggregate(field.column) === 'sum',
  );
  demand(!divides, 'I cannot divide one column by another. To group by a number, say “by”.');
  const isAverage = measures.every(({ aggregate }) => aggregate === 'average');
  return by.filter((field) => !(isAverage && per.includes(field) && isUnique(table, field)));
}
