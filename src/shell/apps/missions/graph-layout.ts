import type { Step } from '../../../core/schemas/plan';

export interface GraphLayout {
  columns: number;
  rows: number;
  /** By step id. A row can be a half, since short columns are centred. */
  places: Map<string, { column: number; row: number }>;
  edges: { from: string; to: string }[];
}

/**
 * Puts each step one column after the last that it waits for, so steps in a column can run together.
 * A dependency that another one implies gets no edge. The runtime has refused cycles.
 */
export function layOutGraph(steps: readonly Step[]): GraphLayout {
  const needs = new Map(steps.map(({ id, depends_on }) => [id, [...new Set(depends_on)]]));
  const known = new Map<string, { column: number; ancestors: Set<string> }>();

  function rank(id: string): { column: number; ancestors: Set<string> } {
    const ranked = known.get(id) ?? { column: 0, ancestors: new Set<string>() };
    if (known.has(id)) return ranked;
    known.set(id, ranked);
    for (const need of needs.get(id) ?? []) {
      const { column, ancestors } = rank(need);
      ranked.column = Math.max(ranked.column, column + 1);
      if (ranked.ancestors.has(need)) continue;
      for (const ancestor of [need, ...ancestors]) ranked.ancestors.add(ancestor);
    }
    return ranked;
  }

  const columns: string[][] = [];
  for (const { id } of steps) {
    const { column } = rank(id);
    columns[column] = [...(columns[column] ?? []), id];
  }
  const rows = Math.max(...columns.map((ids) => ids.length));
  const places = columns.flatMap((ids, column) =>
    ids.map((id, index) => [id, { column, row: index + (rows - ids.length) / 2 }] as const),
  );
  const edges = [...needs].flatMap(([to, all]) =>
    all
      .filter((from) => !all.some((other) => rank(other).ancestors.has(from)))
      .map((from) => ({ from, to })),
  );
  return { columns: columns.length, rows, places: new Map(places), edges };
}
