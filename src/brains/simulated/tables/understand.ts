import type { ProfileData } from '../../../core/tool-data';
import { type Interpretation, interpret } from '../language/interpret';
import { ofKind } from '../language/phrase';
import { tokenize } from '../language/tokens';
import type { Query } from '../query/query';
import { identifier, literal, TABLE } from '../query/sql';
import type { Job } from '../replay';
import { runSql } from './source';

/** Enough for a long place name or title. A longer value can be quoted. */
const MAX_PROBED_TOKENS = 6;

export interface Attempt extends Interpretation {
  table: ProfileData;
}

/** A profile lists only a column's commonest values, so a goal's words are sought among the rest. */
export function* understand(goal: string, table: ProfileData, earlier: Query | null): Job<Attempt> {
  const first = interpret(goal, table, earlier);
  const partial = table.columns.filter(
    ({ type, values, distinct }) => type === 'text' && values.length < distinct,
  );
  const namesValues = ofKind(first.phrases, 'filter').some(({ filter }) =>
    filter.some(({ field, test }) => test.kind === 'values' && field.part === null),
  );
  if (partial.length === 0 || (first.unknown.length === 0 && !namesValues))
    return { ...first, table };
  const wanted = stretchesOf(goal)
    .map((text) => `lower(${literal(text)})`)
    .join(', ');
  const searches = partial.map(({ name }) => {
    const column = identifier(name);
    return `SELECT ${literal(name)} AS "column", ${column} AS "value", count(*) AS "rows" FROM ${TABLE} WHERE lower(${column}) IN (${wanted}) GROUP BY 2`;
  });
  const { rows } = yield* runSql(table, `${searches.join('\nUNION ALL\n')}\nORDER BY 1, 2`);
  const columns = table.columns.map((column) => {
    const found = rows
      .filter(
        ([name, value]) =>
          name === column.name && !column.values.some((known) => known.value === value),
      )
      .map(([, value = null, count]) => ({ value, count: Number(count) }));
    return { ...column, values: [...column.values, ...found] };
  });
  const extended = { ...table, columns };
  return { ...interpret(goal, extended, earlier), table: extended };
}

function stretchesOf(goal: string): string[] {
  const tokens = tokenize(goal);
  const stretches = tokens.flatMap((first, index) =>
    first.kind === 'quoted'
      ? first.text
      : tokens
          .slice(index, index + MAX_PROBED_TOKENS)
          .map((last) => goal.slice(first.start, last.end)),
  );
  return [...new Set(stretches)];
}
