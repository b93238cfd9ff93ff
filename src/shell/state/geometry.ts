export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** Where the person put a window, and how large the stage was then. */
export interface Placement {
  rect: Rect;
  stage: Size;
}

export const EDGES = ['n', 'e', 's', 'w', 'ne', 'se', 'sw', 'nw'] as const;
export type Edge = (typeof EDGES)[number];

/** Room for the title, the three window buttons and a few rows. */
export const MIN_SIZE: Size = { width: 320, height: 200 };

/** How much of a window stays on the stage: more than its buttons, so some title bar is left to grab. */
export const GRIP: Size = { width: 160, height: 36 };

/** The gap that a new window leaves around itself, and the offset between two of one app. */
const MARGIN = 16;
const CASCADE = 28;

/** The lower bound wins when the two cross. */
function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

function contain(rect: Rect, stage: Size): Rect {
  const width = Math.min(rect.width, stage.width);
  const height = Math.min(rect.height, stage.height);
  return {
    width,
    height,
    x: clamp(rect.x, 0, stage.width - width),
    y: clamp(rect.y, 0, stage.height - height),
  };
}

/** `anchor` runs from 0 (left, top) to 1 (right, bottom). */
export function openingRect(
  size: Size,
  anchor: { x: number; y: number },
  cascade: number,
  stage: Size,
): Rect {
  const width = Math.min(size.width, stage.width - 2 * MARGIN);
  const height = Math.min(size.height, stage.height - 2 * MARGIN - cascade * CASCADE);
  const x = MARGIN + (stage.width - width - 2 * MARGIN) * anchor.x - cascade * CASCADE;
  const y = MARGIN + (stage.height - height - 2 * MARGIN) * anchor.y + cascade * CASCADE;
  return contain({ x: Math.round(x), y: Math.round(y), width, height }, stage);
}

/** A smaller stage pulls the window wholly inside. The placement is kept, so a larger one gives it back. */
export function placedRect({ rect, stage: then }: Placement, stage: Size): Rect {
  return stage.width < then.width || stage.height < then.height ? contain(rect, stage) : rect;
}

export function moveRect(rect: Rect, right: number, down: number, stage: Size): Rect {
  return {
    ...rect,
    x: clamp(rect.x + right, GRIP.width - rect.width, stage.width - GRIP.width),
    y: clamp(rect.y + down, 0, stage.height - GRIP.height),
  };
}

/** The opposite edges stay where they are. */
export function resizeRect(rect: Rect, edge: Edge, right: number, down: number, stage: Size): Rect {
  let [left, top, end, bottom] = [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
  const lastLeft = Math.min(end - MIN_SIZE.width, stage.width - GRIP.width);
  const lastTop = Math.min(bottom - MIN_SIZE.height, stage.height - GRIP.height);
  const firstEnd = Math.max(left + MIN_SIZE.width, GRIP.width);
  if (edge.includes('w')) left = clamp(left + right, Math.min(left, 0), lastLeft);
  if (edge.includes('n')) top = clamp(top + down, 0, lastTop);
  if (edge.includes('e')) end = clamp(end + right, firstEnd, Math.max(end, stage.width));
  if (edge.includes('s'))
    bottom = clamp(bottom + down, top + MIN_SIZE.height, Math.max(bottom, stage.height));
  return { x: left, y: top, width: end - left, height: bottom - top };
}
