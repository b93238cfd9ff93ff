import type { PointerEvent as ReactPointerEvent } from 'react';
import type { Rect } from '../state/geometry';

export function styleOf({
  x,
  y,
  width,
  height,
}: Rect): Record<'left' | 'top' | 'width' | 'height', string> {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

interface Gesture {
  frame: HTMLElement;
  /** The window's place once the pointer has gone this far. */
  rectAt(right: number, down: number): Rect;
  onEnd(rect: Rect): void;
}

/** Follows a drag by styling the frame directly, so that React renders nothing until it ends. */
export function followPointer(
  start: ReactPointerEvent<HTMLElement>,
  { frame, rectAt, onEnd }: Gesture,
): void {
  const handle = start.currentTarget;
  let rect: Rect | null = null;

  function onMove({ clientX, clientY }: PointerEvent): void {
    rect = rectAt(Math.round(clientX - start.clientX), Math.round(clientY - start.clientY));
    Object.assign(frame.style, styleOf(rect));
  }

  function onRelease(): void {
    handle.removeEventListener('pointermove', onMove);
    if (rect) onEnd(rect);
  }

  handle.setPointerCapture(start.pointerId);
  handle.addEventListener('pointermove', onMove);
  handle.addEventListener('lostpointercapture', onRelease, { once: true });
}
