import { type CSSProperties, memo, type PointerEvent, type ReactNode, useState } from 'react';
import type { Milestone, Pacing } from '../../../core/replay/pacing';
import type { Tone } from '../../ui/feedback';
import { formatElapsed } from './elapsed';
import styles from './transport.module.css';
import type { Playback } from './use-playback';

/** Marks closer than this share of the track would run together. */
const MARK_SLOTS = 120;

const TONES: Record<Milestone['kind'], Tone> = {
  plan: 'agent',
  step: 'quiet',
  approval: 'waiting',
  person: 'person',
  failure: 'failed',
  end: 'done',
};

const Marks = memo(function Marks({
  pacing,
  duration,
}: {
  pacing: Pacing;
  duration: number;
}): ReactNode {
  const slots = new Map<number, Milestone>();
  for (const milestone of pacing.milestones) {
    const slot = Math.round((milestone.position / duration) * MARK_SLOTS);
    if (!slots.has(slot) || milestone.kind !== 'step') slots.set(slot, milestone);
  }
  return [...slots.values()].map(({ seq, position, kind }) => (
    <i key={seq} data-tone={TONES[kind]} style={{ left: `${(position / duration) * 100}%` }} />
  ));
});

interface ScrubberProps {
  pacing: Pacing;
  playback: Playback;
  /** The line in words on an event. */
  describe(seq: number): string;
}

export function Scrubber({ pacing, playback, describe }: ScrubberProps): ReactNode {
  const [hovered, setHovered] = useState<number | null>(null);
  const { position, seq } = playback;
  const duration = Math.max(1, Math.ceil(pacing.duration));
  const played = playback.isAtEnd ? 1 : position / duration;

  function hover({ currentTarget, clientX, pointerType, buttons }: PointerEvent): void {
    const { left, width } = (currentTarget.firstElementChild as Element).getBoundingClientRect();
    const isPointing = pointerType === 'mouse' && buttons === 0;
    setHovered(isPointing ? Math.max(0, Math.min((clientX - left) / width, 1)) : null);
  }

  return (
    <div className={styles.scrubber} onPointerMove={hover} onPointerLeave={() => setHovered(null)}>
      <div className={styles.track} style={{ '--played': played } as CSSProperties} aria-hidden>
        <Marks pacing={pacing} duration={duration} />
        <b />
        {hovered !== null && (
          <p className={styles.hint} style={{ '--at': `${hovered * 100}%` } as CSSProperties}>
            <time>{formatElapsed(pacing.elapsedAt(hovered * duration))}</time>{' '}
            {describe(pacing.seqAt(hovered * duration))}
          </p>
        )}
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`Event ${seq} of ${pacing.length}`}
        min={0}
        max={duration}
        value={Math.ceil(position)}
        onChange={(event) => playback.scrubTo(event.target.valueAsNumber)}
      />
    </div>
  );
}
