import type { Layer, Unit } from './layers';
import type { NodeSize } from './node-sizes';

/** A layer, and how many columns its groups may spread over. */
export interface Block {
  layer: Layer;
  columns: number;
  height: number;
}

/** The layers that stand side by side. A graph that is too long for its window wraps into several. */
export type Band = Block[];

/** Between a group's frame and its nodes. */
export function paddingOf({ steps }: Unit, { gap }: NodeSize): number {
  return steps.length > 1 ? gap + 1 : 0;
}

export function heightOf(unit: Unit, columns: number, size: NodeSize): number {
  const rows = Math.ceil(unit.steps.length / columns);
  return rows === 0 ? 0 : rows * (size.height + size.gap) - size.gap + 2 * paddingOf(unit, size);
}

export function heightOfBand(band: Band): number {
  return Math.max(...band.map(({ height }) => height));
}

/** What a band needs beside its nodes: the gaps, and the frames of its groups. */
export function spacingOf(band: Band, size: NodeSize): number {
  return band.reduce(
    (sum, block) => sum + size.layerGap + spacingOfBlock(block, size),
    -size.layerGap,
  );
}

export function spacingOfBlock({ layer, columns }: Block, size: NodeSize): number {
  const padding = layer.reduce((most, unit) => Math.max(most, paddingOf(unit, size)), 0);
  return (columns - 1) * size.gap + 2 * padding;
}

export function columnsOf(band: Band): number {
  return band.reduce((sum, { columns }) => sum + columns, 0);
}

function blockOf(layer: Layer, columns: number, size: NodeSize): Block {
  const height = layer.reduce((sum, unit) => sum + heightOf(unit, columns, size) + size.gap, 0);
  return { layer, columns, height: height - size.gap };
}

/** Gives the width that is left to the tallest layer, for as long as that lowers it. */
function spread(narrow: Band, size: NodeSize, fits: (band: Band) => boolean): Band {
  let [band, best] = [narrow, narrow];
  for (;;) {
    const tallest = band.reduce((a, b) => (b.height > a.height ? b : a));
    const { layer, columns } = tallest;
    if (layer.every(({ steps }) => steps.length <= columns)) return best;
    band = band.with(band.indexOf(tallest), blockOf(layer, columns + 1, size));
    if (!fits(band)) return best;
    if (heightOfBand(band) < heightOfBand(best)) best = band;
  }
}

/** Breaks the layers into bands no wider than `width`, so that all of them together are lowest. */
export function wrapLayers(layers: readonly Layer[], size: NodeSize, width: number): Band[] {
  const fits = (band: Band): boolean =>
    columnsOf(band) * size.minWidth + spacingOf(band, size) <= width;
  const blocks = layers.map((layer) => blockOf(layer, 1, size));
  // For each layer, the best way to lay out the rest from there.
  const best: { band: Band; cost: number }[] = [];
  for (let start = blocks.length - 1; start >= 0; start--) {
    for (let end = start + 1; end <= blocks.length; end++) {
      const narrow = blocks.slice(start, end);
      if (narrow.length > 1 && !fits(narrow)) break;
      const band = spread(narrow, size, fits);
      // A turn is harder to follow than a straight run, so it must save more than its own room.
      const cost = heightOfBand(band) + size.layerGap + size.height + (best[end]?.cost ?? 0);
      if (cost <= (best[start]?.cost ?? Infinity)) best[start] = { band, cost };
    }
  }
  const bands: Band[] = [];
  for (let at = 0, next = best[0]; next; next = best[at]) {
    bands.push(next.band);
    at += next.band.length;
  }
  return bands;
}
