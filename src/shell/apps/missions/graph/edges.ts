import type { Box } from './box';
import type { Unit } from './layers';

/** Where a unit stands. */
export interface Spot {
  unit: Unit;
  box: Box;
  columns: number;
  band: number;
  /** Of its band: 1 runs to the right. */
  direction: number;
  /** Nothing is above or below it in its band. */
  isAlone: boolean;
  /** The strip that its layer takes, which only level lines may enter. */
  layer: { x: number; width: number };
}

export interface Edge {
  /** The steps that it leads to. */
  target: readonly string[];
  /** Both are SVG paths. */
  line: string;
  arrow: string;
}

interface Sides {
  left: number;
  right: number;
  margin: number;
}

type Route = Omit<Edge, 'target'>;

const CORNER = 6;

/** The edges that turn keep this far from the nodes and from the window's side. */
const TURN_INSET = { near: 8, far: 4 };

function sideOf({ x, width }: Spot['layer'], direction: number): number {
  return direction === 1 ? x + width : x;
}

function middleOf({ box }: Spot): number {
  return box.y + box.height / 2;
}

/** From the edge of its layer into a step, or right through a lane. */
function arrive(line: string, to: Spot): Route {
  const { box, direction, unit } = to;
  if (unit.steps.length === 0) return { line: `${line}H${sideOf(box, direction)}`, arrow: '' };
  const x = sideOf(box, -direction);
  const arrow = `M${x} ${middleOf(to)}l${-5 * direction} -3v6z`;
  return { line: `${line}H${x}`, arrow };
}

function leave(from: Spot): string {
  return `M${sideOf(from.box, from.direction)} ${middleOf(from)}`;
}

function across(from: Spot, to: Spot): Route {
  const start = sideOf(from.layer, from.direction);
  const end = sideOf(to.layer, -to.direction) - 4 * to.direction;
  const bend = (start + end) / 2;
  const curve = `C${bend} ${middleOf(from)} ${bend} ${middleOf(to)} ${end} ${middleOf(to)}`;
  return arrive(`${leave(from)}H${start}${curve}`, to);
}

/** Straight down, if one is above the other and nothing is between them. */
function drop(from: Spot, to: Spot): Route | null {
  const left = Math.max(from.box.x, to.box.x);
  const right = Math.min(from.box.x + from.box.width, to.box.x + to.box.width);
  if (!from.isAlone || !to.isAlone || left >= right) return null;
  const x = (left + right) / 2;
  return {
    line: `M${x} ${from.box.y + from.box.height}V${to.box.y}`,
    arrow: `M${x} ${to.box.y}l-3 -5h6z`,
  };
}

function turn(from: Spot, to: Spot, x: number): Route {
  const step = CORNER * from.direction;
  const down = `H${x - step}q${step} 0 ${step} ${CORNER}V${middleOf(to) - CORNER}`;
  return arrive(`${leave(from)}${down}q0 ${CORNER} ${-step} ${CORNER}`, to);
}

export function routeEdges(spots: readonly Spot[], { left, right, margin }: Sides): Edge[] {
  const spotOf = new Map(spots.map((spot) => [spot.unit, spot]));
  const entries = new Map<number, Spot[]>();
  const pairs = spots.flatMap((to) =>
    to.unit.before.flatMap((unit) => {
      const from = spotOf.get(unit);
      const entering = entries.get(to.band) ?? [];
      if (from?.band !== to.band && entering.at(-1) !== to) entries.set(to.band, [...entering, to]);
      return from ? [{ from, to }] : [];
    }),
  );

  /** Each unit that a turn leads to has a track of its own in the margin. */
  function trackOf(from: Spot, to: Spot): number {
    const entering = entries.get(to.band) ?? [];
    const share = (entering.indexOf(to) + 0.5) / entering.length;
    const out = TURN_INSET.near + share * (margin - TURN_INSET.near - TURN_INSET.far);
    return from.direction === 1 ? right + out : left - out;
  }

  return pairs.map(({ from, to }) => ({
    target: to.unit.target,
    ...(from.band === to.band
      ? across(from, to)
      : (drop(from, to) ?? turn(from, to, trackOf(from, to)))),
  }));
}
