import { useEffect, useState } from 'react';
import type { Pacing } from '../../../core/replay/pacing';

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** A hidden tab gets no frames. It goes on from where it was, and does not jump. */
const MAX_FRAME_MS = 500;

/** After a frame that took longer, the page rests as long again, so that a huge mission leaves time for input. */
const SLOW_FRAME_MS = 50;

export interface Playback {
  position: number;
  /** The event on show. */
  seq: number;
  speed: number;
  isPlaying: boolean;
  isAtEnd: boolean;
  /** Counts the person's jumps. */
  jumps: number;
  toggle(): void;
  pause(): void;
  /** These two pause. */
  goTo(seq: number): void;
  scrubTo(position: number): void;
  setSpeed(speed: number): void;
}

/** Calls back with the time since its last call, until it is ended. */
function everyFrame(advance: (milliseconds: number) => void): () => void {
  let last = performance.now();
  let restUntil = 0;
  let [previous, frame] = [last, requestAnimationFrame(tick)];
  function tick(): void {
    const now = performance.now();
    frame = requestAnimationFrame(tick);
    const took = Math.min(now - previous, MAX_FRAME_MS);
    previous = now;
    if (took > SLOW_FRAME_MS) restUntil = now + took;
    if (now < restUntil && now - last < MAX_FRAME_MS) return;
    advance(Math.min(now - last, MAX_FRAME_MS));
    last = now;
  }
  return () => cancelAnimationFrame(frame);
}

/** Plays at once. While `canGrow`, it waits at the end for more. */
export function usePlayback(pacing: Pacing, canGrow: boolean): Playback {
  const [position, setPosition] = useState(0);
  const [speed, setSpeed] = useState(1);
  const [isPlaying, setPlaying] = useState(true);
  const [jumps, setJumps] = useState(0);
  const isAtEnd = position >= pacing.duration;
  if (isPlaying && isAtEnd && !canGrow) setPlaying(false);

  useEffect(() => {
    if (!isPlaying || isAtEnd) return;
    return everyFrame((milliseconds) =>
      setPosition((now) => Math.min(now + milliseconds * speed, pacing.duration)),
    );
  }, [pacing, speed, isPlaying, isAtEnd]);

  function scrubTo(next: number): void {
    setPlaying(false);
    setPosition(Math.max(0, Math.min(next, pacing.duration)));
    setJumps((count) => count + 1);
  }

  return {
    position,
    seq: pacing.seqAt(position),
    speed,
    isPlaying,
    isAtEnd,
    jumps,
    toggle() {
      if (!isPlaying && isAtEnd && !canGrow) scrubTo(0);
      setPlaying(!isPlaying);
    },
    pause: () => setPlaying(false),
    goTo: (seq) => scrubTo(pacing.positionOf(seq)),
    scrubTo,
    setSpeed,
  };
}
