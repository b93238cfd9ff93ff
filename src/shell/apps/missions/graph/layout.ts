// Layers run left to right. Where the window ends they turn, and the next band runs back, so the
// edges at a turn stay short:
//
//   a → b → c
//           ↓
//   f ← e ← d

import {
  type Band,
  type Block,
  columnsOf,
  heightOf,
  heightOfBand,
  paddingOf,
  spacingOf,
  spacingOfBlock,
  wrapLayers,
} from './bands';
import type { Box } from './box';
import { type Edge, routeEdges, type Spot } from './edges';
import type { Layer, Unit } from './layers';
import type { NodeSize } from './node-sizes';
import { stack } from './stacking';

export interface GraphLayout {
  size: NodeSize;
  height: number;
  /** By step id. */
  nodes: Map<string, Box>;
  /** Around the groups. An edge at a frame stands for one at each of its steps. */
  frames: Box[];
  edges: Edge[];
}

/** The side margins also hold the edges that turn into the next band. */
const MARGIN = { x: 24, y: 16 };

/** A short graph spreads its layers no further apart than this. */
const MAX_LAYER_GAP = 88;

/** The tallest layer is stacked first. Then, outwards, each unit lines up with its neighbours. */
function topsOf(band: Band, size: NodeSize): Map<Unit, number> {
  const room = heightOfBand(band);
  const tallest = band.findIndex(({ height }) => height === room);
  const [tops, middles] = [new Map<Unit, number>(), new Map<Unit, number>()];
  for (const { layer, columns } of [...band.slice(tallest), ...band.slice(0, tallest).reverse()]) {
    const items = layer.map((unit) => {
      const near = [...unit.before, ...unit.after].flatMap((other) => middles.get(other) ?? []);
      const middle = near.length > 0 ? near.reduce((a, b) => a + b) / near.length : room / 2;
      return { unit, middle, height: heightOf(unit, columns, size) };
    });
    const stacked = stack(items, size.gap, room);
    for (const [index, { unit, height }] of items.entries()) {
      const top = Math.round(stacked[index] ?? 0);
      tops.set(unit, top);
      middles.set(unit, top + height / 2);
    }
  }
  return tops;
}

function placeUnits(bands: Band[], size: NodeSize, nodeWidth: number, room: number): Spot[] {
  const widthOf = (block: Block): number => block.columns * nodeWidth + spacingOfBlock(block, size);
  const spots: Spot[] = [];
  let [y, gap] = [MARGIN.y, size.layerGap];
  for (const [index, band] of bands.entries()) {
    const spare = room - band.reduce((sum, block) => sum + widthOf(block), 0);
    const widest = band.length > 1 ? spare / (band.length - 1) : gap;
    // The last band goes on at the pace of the one before it.
    if (bands.length === 1) gap = Math.min(widest, MAX_LAYER_GAP);
    else gap = index === bands.length - 1 ? Math.min(widest, gap) : widest;
    const followsRun = (bands[index - 1]?.length ?? 0) > 1;
    const isCentred = bands.length === 1 || (band.length === 1 && !followsRun);
    let along = isCentred ? (spare - gap * (band.length - 1)) / 2 : 0;
    const direction = index % 2 === 0 ? 1 : -1;
    const tops = topsOf(band, size);
    for (const block of band) {
      const width = widthOf(block);
      const x = Math.round(MARGIN.x + (direction === 1 ? along : room - along - width));
      for (const unit of block.layer) {
        const columns = Math.min(block.columns, unit.steps.length);
        const own = columns * (nodeWidth + size.gap) - size.gap + 2 * paddingOf(unit, size);
        const box = {
          x: columns === 0 ? x : x + Math.round((width - own) / 2),
          y: y + (tops.get(unit) ?? 0),
          width: columns === 0 ? width : own,
          height: heightOf(unit, block.columns, size),
        };
        const isAlone = block.layer.length === 1;
        spots.push({ unit, box, columns, band: index, direction, isAlone, layer: { x, width } });
      }
      along += width + gap;
    }
    y += heightOfBand(band) + size.layerGap;
  }
  return spots;
}

export function layOut(layers: readonly Layer[], size: NodeSize, width: number): GraphLayout {
  const room = width - 2 * MARGIN.x;
  const bands = wrapLayers(layers, size, room);
  const widths = bands.map((band) => (room - spacingOf(band, size)) / columnsOf(band));
  const nodeWidth = Math.max(1, Math.floor(Math.min(size.maxWidth, ...widths)));
  const spots = placeUnits(bands, size, nodeWidth, room);
  const nodes = spots.flatMap(({ unit, box, columns }) =>
    unit.steps.map((id, index): [string, Box] => [
      id,
      {
        x: box.x + paddingOf(unit, size) + (index % columns) * (nodeWidth + size.gap),
        y: box.y + paddingOf(unit, size) + Math.floor(index / columns) * (size.height + size.gap),
        width: nodeWidth,
        height: size.height,
      },
    ]),
  );
  const heights = bands.reduce((sum, band) => sum + heightOfBand(band) + size.layerGap, 0);
  return {
    size,
    height: heights - size.layerGap + 2 * MARGIN.y,
    nodes: new Map(nodes),
    frames: spots.filter(({ unit }) => unit.steps.length > 1).map(({ box }) => box),
    edges: routeEdges(spots, { left: MARGIN.x, right: width - MARGIN.x, margin: MARGIN.x }),
  };
}
