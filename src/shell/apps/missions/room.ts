import { type RefObject, useLayoutEffect, useState } from 'react';

/** The most that the graph or the timeline can show without scrolling. */
export interface Room {
  width: number;
  height: number;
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

const BAR_HEIGHT = 36;
const SCROLLBAR_WIDTH = 12;

/** Null until `body`, which holds the pane and the details, has a size. */
export function useRoom(body: RefObject<HTMLElement | null>): Room | null {
  const [size, setSize] = useState<{ width: number; height: number } | null>(null);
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
  if (!size) return null;
  const isBeside = size.width >= MIN_WIDTH_BESIDE;
  const above = Math.max(size.height * SHARE_ABOVE, Math.min(size.height - LOW.details, LOW.pane));
  return {
    isBeside,
    width: size.width - SCROLLBAR_WIDTH - (isBeside ? DETAILS_WIDTH : 0),
    height: Math.floor(isBeside ? size.height : above) - BAR_HEIGHT,
  };
}
