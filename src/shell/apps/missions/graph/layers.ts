import { dependentsOf, type Needs } from './dependencies';

/**
 * One place in a layer: a step, a group of steps that have the same needs and the same dependents,
 * or, with no steps, a lane for the edges that pass through the layer on their way to `target`.
 */
export interface Unit {
  steps: string[];
  /** The steps that the edges into this unit lead to. */
  target: string[];
  /** Both are in the next layer to that side, unless the plan has run out of lanes. */
  before: Unit[];
  after: Unit[];
}

export type Layer = Unit[];

/** A plan of up to this many steps has room for every edge. */
export const MAX_UNGROUPED_STEPS = 12;

/** Two steps side by side are clearer than a frame around them. */
const MIN_GROUP_SIZE = 3;

/** More than any plan of 100 steps can need. Past it, long edges go straight. */
const MAX_LANES = 5000;

function groupSteps(needs: Needs): string[][] {
  if (needs.size <= MAX_UNGROUPED_STEPS) return [...needs.keys()].map((id) => [id]);
  const dependents = dependentsOf(needs);
  const groups = new Map<string, string[]>();
  for (const [id, all] of needs) {
    const key = JSON.stringify([all.toSorted(), dependents.get(id)]);
    groups.set(key, [...(groups.get(key) ?? []), id]);
  }
  return [...groups.values()].flatMap((ids) =>
    ids.length < MIN_GROUP_SIZE ? ids.map((id) => [id]) : [ids],
  );
}

/** One after the last that it needs. A step that needs nothing moves up to the first that needs it. */
function rankSteps(needs: Needs): (id: string) => number {
  const ranks = new Map<string, number>();
  const rankOf = (id: string): number => ranks.get(id) ?? 0;
  for (const [id, all] of needs) ranks.set(id, Math.max(-1, ...all.map(rankOf)) + 1);
  for (const [id, all] of dependentsOf(needs)) {
    if (rankOf(id) === 0 && all.length > 0) ranks.set(id, Math.min(...all.map(rankOf)) - 1);
  }
  return rankOf;
}

function link(from: Unit, to: Unit): void {
  if (from.after.includes(to)) return;
  from.after.push(to);
  to.before.push(from);
}

/** Layers in which every edge runs forward. */
export function layersOf(needs: Needs): Layer[] {
  const rankOf = rankSteps(needs);
  const layers: Layer[] = [];
  const units = new Map<string, Unit>();
  let lanes = 0;

  function add(rank: number, steps: string[], target: string[]): Unit {
    const unit = { steps, target, before: [], after: [] };
    layers[rank] ??= [];
    layers[rank].push(unit);
    return unit;
  }

  for (const steps of groupSteps(needs)) {
    const [first = ''] = steps;
    const unit = add(rankOf(first), steps, steps);
    for (const id of steps) units.set(id, unit);
    let [end, rank] = [unit, rankOf(first)];
    const nearestFirst = (needs.get(first) ?? []).toSorted((a, b) => rankOf(b) - rankOf(a));
    for (const need of nearestFirst) {
      for (; rank - 1 > rankOf(need) && lanes < MAX_LANES; lanes++) {
        const lane = add(--rank, [], steps);
        link(lane, end);
        end = lane;
      }
      const source = units.get(need);
      if (source) link(source, end);
    }
  }
  return layers;
}
