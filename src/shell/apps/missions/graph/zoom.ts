import { useMemo, useState } from 'react';
import type { Step } from '../../../../core/schemas/plan';
import type { Room } from '../room';
import { type Layer, MAX_UNGROUPED_STEPS } from './layers';
import { type GraphLayout, layOut } from './layout';
import { NODE_SIZES, sizesFor } from './node-sizes';

export interface Zoom {
  layout: GraphLayout;
  /** Each is null where it would change nothing. */
  zoomIn: (() => void) | null;
  zoomOut: (() => void) | null;
  fit: (() => void) | null;
}

const LAST = NODE_SIZES.length - 1;

/** A large plan starts no smaller than this, and scrolls instead, so that it shows what each step does. */
const LAST_WITH_ACTIVITY = NODE_SIZES.findLastIndex(({ hasActivity }) => hasActivity);

/** A small plan starts at this size if only that shows it whole. */
const LAST_WITH_TITLE = NODE_SIZES.findIndex(({ name }) => name === 'chip');

/** A size, or a fit. A fit keeps the cover that it was asked under, so that selecting moves no step. */
type Choice = number | Pick<Room, 'covered'>;

export function useZoom(layers: readonly Layer[], steps: readonly Step[], room: Room): Zoom {
  const { width, height, covered } = room;
  const [choice, setChoice] = useState<Choice | null>(null);
  const isLarge = steps.length > MAX_UNGROUPED_STEPS;
  const layoutAt = useMemo(() => {
    const sizes = isLarge ? sizesFor(steps.map(({ title }) => title)) : NODE_SIZES;
    const layouts: GraphLayout[] = [];
    return (level: number): GraphLayout => {
      layouts[level] ??= layOut(layers, sizes[level] ?? NODE_SIZES[0], width);
      return layouts[level];
    };
  }, [layers, steps, isLarge, width]);

  function largestThatFits(clear: number): number {
    let level = 0;
    while (level < LAST && layoutAt(level).height > clear) level++;
    return level;
  }

  function chosenLevel(): number {
    if (typeof choice === 'number') return choice;
    const fitting = largestThatFits(height - (choice?.covered ?? 0));
    if (choice || (!isLarge && fitting === LAST_WITH_TITLE)) return fitting;
    return Math.min(fitting, LAST_WITH_ACTIVITY);
  }

  const level = chosenLevel();
  return {
    layout: layoutAt(level),
    zoomIn: level > 0 ? () => setChoice(level - 1) : null,
    zoomOut: level < LAST ? () => setChoice(level + 1) : null,
    fit: level === largestThatFits(height - covered) ? null : () => setChoice({ covered }),
  };
}
