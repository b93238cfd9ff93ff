import type { Layer, Unit } from './layers';

/** Orders settle within a few sweeps. */
const SWEEPS = 8;

function positionsOf(layer: Layer | undefined): Map<Unit, number> {
  return new Map(layer?.map((unit, index) => [unit, index]));
}

export function countCrossings(layers: readonly Layer[]): number {
  let crossings = 0;
  for (const [rank, layer] of layers.entries()) {
    const positions = positionsOf(layers[rank + 1]);
    // For each position, how many of the edges so far end below it.
    const below = Array.from(positions, () => 0);
    for (const { after } of layer) {
      const ends = after.flatMap((unit) => positions.get(unit) ?? []);
      for (const end of ends) crossings += below[end] ?? 0;
      for (const end of ends) for (let at = 0; at < end; at++) below[at] = (below[at] ?? 0) + 1;
    }
  }
  return crossings;
}

/** Sorts each layer by where its units' neighbours are. A unit with none keeps its place. */
function sweep(layers: readonly Layer[], side: 'before' | 'after'): Layer[] {
  const sorted: Layer[] = [];
  for (const layer of side === 'before' ? layers : layers.toReversed()) {
    const positions = positionsOf(sorted.at(-1));
    const pulls = layer.map((unit) => {
      const near = unit[side].flatMap((other) => positions.get(other) ?? []);
      return { unit, pull: near.reduce((sum, at) => sum + at, 0) / near.length };
    });
    const moving = pulls.filter(({ pull }) => pull >= 0).sort((a, b) => a.pull - b.pull);
    sorted.push(pulls.map(({ unit, pull }) => (pull >= 0 && moving.shift()?.unit) || unit));
  }
  return side === 'before' ? sorted : sorted.reverse();
}

/** The same layers, each ordered so that few edges cross. */
export function untangle(tangled: Layer[]): Layer[] {
  let layers = tangled;
  let best = { layers, crossings: countCrossings(layers) };
  for (let turn = 0; turn < SWEEPS && best.crossings > 0; turn++) {
    layers = sweep(layers, turn % 2 === 0 ? 'before' : 'after');
    const crossings = countCrossings(layers);
    if (crossings < best.crossings) best = { layers, crossings };
  }
  return best.layers;
}
