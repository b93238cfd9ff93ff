import { type RefObject, useLayoutEffect, useState } from 'react';
import type { Size } from '../../state/geometry';

/** The most that the graph or the timeline can show without scrolling. */
export interface Room {
  width: number;
  height: number;
  /** How much of that height the details of a selection cover. The graph keeps its layout under them. */
  covered: number;
  /** The details are beside it, and not below. */
  isBeside: boolean;
}

/** From this width on, the details take `DETAILS_WIDTH` at the side. */
const MIN_WIDTH_BESIDE = 1080;
export const DETAILS_WIDTH = 400;

/** The rest of the height is kept for the details. */
const SHARE_ABOVE = 0.68;

/** In a low window the graph comes first, up to this height, and the details keep a line or two. */
const LOW = { pane: 400, details: 48 };

/** The details of a selection take at least this share of the height, as their styles say. */
const SELECTION_SHARE = 0.45;

const BAR_HEIGHT = 36;
const SCROLLBAR_WIDTH = 12;

/** Which details stand with the pane: the whole mission's, or in their place a selection's. */
interface Company {
  hasOverview: boolean;
  hasSelection: boolean;
}

export function roomIn(size: Size, { hasOverview, hasSelection }: Company): Room {
  const isBeside = hasOverview && size.width >= MIN_WIDTH_BESIDE;
  const above = Math.max(size.height * SHARE_ABOVE, Math.min(size.height - LOW.details, LOW.pane));
  const height = Math.floor(isBeside || !hasOverview ? size.height : above);
  const clear = hasSelection && !isBeside ? size.height * (1 - SELECTION_SHARE) : height;
  return {
    isBeside,
    width: size.width - SCROLLBAR_WIDTH - (isBeside ? DETAILS_WIDTH : 0),
    height: height - BAR_HEIGHT,
    covered: Math.max(0, Math.ceil(height - clear)),
  };
}

/** Null until `body`, which holds the pane and the details, has a size. */
export function useRoom(body: RefObject<HTMLElement | null>, company: Company): Room | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const element = body.current;
    if (!element) return;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      // A minimized window has no size, and should come back as it was.
      if (width > 0) setSize({ width, height });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [body]);
  return size && roomIn(size, company);
}
