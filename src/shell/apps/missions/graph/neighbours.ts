import type { Box } from './box';

const DIRECTIONS: Record<string, { x: number; y: number }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A node straight ahead wins over a nearer one that is off to the side. */
const SIDEWAYS_COST = 3;

/** The step that a key leads to: `from` itself at the graph's edge, and null for any other key. */
export function stepAfterKey(
  nodes: ReadonlyMap<string, Box>,
  from: string,
  key: string,
): string | null {
  if (key === 'Home' || key === 'End') return [...nodes.keys()].at(key === 'Home' ? 0 : -1) ?? null;
  const [direction, start] = [DIRECTIONS[key], nodes.get(from)];
  if (!direction || !start) return null;
  let nearest = { id: from, cost: Infinity };
  for (const [id, box] of nodes) {
    const [x, y] = [box.x - start.x, box.y - start.y];
    const ahead = x * direction.x + y * direction.y;
    const cost = ahead + SIDEWAYS_COST * Math.abs(x * direction.y + y * direction.x);
    const isAhead = ahead >= (direction.x === 0 ? box.height : box.width) / 2;
    if (isAhead && cost < nearest.cost) nearest = { id, cost };
  }
  return nearest.id;
}
