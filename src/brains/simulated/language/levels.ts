import { cite, joinWords } from '../markdown';
import type { Query } from '../query/query';
import { clockOf, holdersOf, isLevel } from '../query/roles';
import { type Draft, demand } from './draft';

/** A last value belongs to one account or product, and a running figure's total to nothing. */
export function checkLevels(draft: Draft, query: Query): void {
  const { table } = draft;
  const groups = [...query.groups, ...(query.rank?.within ?? [])];
  const fixed = query.filters.flatMap(([only, other]) =>
    only?.test.kind === 'values' && only.test.values.length === 1 && !only.negated && !other
      ? only.field
      : [],
  );
  const holders = holdersOf(table).map(({ name }) => name);
  const mixed = holders.filter(
    (name) => ![...groups, ...fixed].some(({ column }) => column === name),
  );
  const stray = groups.find(
    ({ column }) => !holders.includes(column) && column !== clockOf(table)?.name,
  );
  const isOneSeries = mixed.length === 0 && !stray;
  for (const measure of query.measures) {
    if (measure.aggregate === 'count' || !isLevel(table, measure.field.column)) continue;
    const { aggregate, field } = measure;
    if (aggregate === 'last') {
      demand(
        mixed.length === 0,
        `Each ${joinWords(mixed.map(cite), 'or')} may have its own ${cite(field.column)}. Name one, group by it, or ask for the total or average.`,
      );
      demand(
        !stray,
        `${cite(field.column)} looks like a running figure, which has no last value by ${cite(stray?.column ?? '')}. Ask for its total or average.`,
      );
    }
    if (aggregate !== 'sum') continue;
    draft.guesses.push({
      text: `If ${cite(field.column)} is a running figure, its total means nothing.`,
      instead: (summed) =>
        isOneSeries ? { ...summed, measures: [{ aggregate: 'last', field }] } : summed,
    });
  }
}
