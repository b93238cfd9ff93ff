import { useMemo, useState } from 'react';
import type { Layer } from './layers';
import { type GraphLayout, layOut } from './layout';
import { NODE_SIZES } from './node-sizes';

export interface Zoom {
  layout: GraphLayout;
  /** Each is null where it would change nothing. */
  zoomIn: (() => void) | null;
  zoomOut: (() => void) | null;
  fit: (() => void) | null;
}

const LAST = NODE_SIZES.length - 1;

/** The graph starts no smaller than this, and scrolls instead, so that it shows what each step does. */
const LAST_WITH_ACTIVITY = NODE_SIZES.findLastIndex(({ hasActivity }) => hasActivity);

export function useZoom(layers: readonly Layer[], width: number, height: number): Zoom {
  const [choice, setChoice] = useState<number | 'fit' | null>(null);
  const layoutAt = useMemo(() => {
    const layouts: GraphLayout[] = [];
    return (level: number): GraphLayout => {
      layouts[level] ??= layOut(layers, NODE_SIZES[level] ?? NODE_SIZES[0], width);
      return layouts[level];
    };
  }, [layers, width]);

  function largestThatFits(last: number): number {
    let level = 0;
    while (level < last && layoutAt(level).height > height) level++;
    return level;
  }

  const level =
    typeof choice === 'number'
      ? choice
      : largestThatFits(choice === 'fit' ? LAST : LAST_WITH_ACTIVITY);
  return {
    layout: layoutAt(level),
    zoomIn: level > 0 ? () => setChoice(level - 1) : null,
    zoomOut: level < LAST ? () => setChoice(level + 1) : null,
    fit: level === largestThatFits(LAST) ? null : () => setChoice('fit'),
  };
}
