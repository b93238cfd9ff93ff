import { FastForward, Pause, Play, RotateCcw, StepBack, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MissionState } from '../../../core/mission/state';
import type { Timeline } from '../../../core/replay/timeline';
import { IconButton } from '../../ui/button';
import { formatElapsed } from './elapsed';
import { narrate } from './narration';
import { Scrubber } from './scrubber';
import styles from './transport.module.css';
import { type Playback, SPEEDS } from './use-playback';

interface TransportProps {
  timeline: Timeline;
  playback: Playback;
  /** At the moment on show, and after the last event. */
  state: MissionState;
  latest: MissionState;
  isRunning: boolean;
}

function PlayButton({
  playback,
  isRunning,
}: Pick<TransportProps, 'playback' | 'isRunning'>): ReactNode {
  const { isPlaying, isAtEnd, toggle } = playback;
  const [label, icon] = isAtEnd && !isRunning ? ['Play again', RotateCcw] : ['Play', Play];
  return (
    <IconButton
      variant="primary"
      label={isPlaying ? 'Pause' : label}
      icon={isPlaying ? Pause : icon}
      aria-keyshortcuts="Space"
      onClick={toggle}
    />
  );
}

export function Transport({
  timeline,
  playback,
  state,
  latest,
  isRunning,
}: TransportProps): ReactNode {
  const { pacing } = timeline;
  const { position, seq, speed, isPlaying, isAtEnd, goTo } = playback;
  const silence = isPlaying ? pacing.silenceAt(position) : 0;

  function describe(at: number): string {
    const event = timeline.eventAt(at);
    // The latest state knows every name, and spares a seek for each move of the pointer.
    const known = at === seq ? state : event?.type === 'undo' ? timeline.stateAt(at) : latest;
    return event ? narrate(event, known ?? latest) : '';
  }

  const line = describe(seq);
  return (
    <section className={styles.transport} aria-label="Playback">
      <div className={styles.now}>
        <p role="status" aria-live={isPlaying ? 'off' : 'polite'} title={line}>
          {line}
        </p>
        {silence > 0 && (
          <span className={styles.badge} data-tone="quiet">
            <FastForward />
            Skipping {formatElapsed(silence)}
          </span>
        )}
        {isRunning && isAtEnd && (
          <span className={styles.badge} data-tone="agent">
            Live
          </span>
        )}
        <small>
          Event {seq.toLocaleString('en-US')} of {pacing.length.toLocaleString('en-US')}
        </small>
      </div>
      <div className={styles.buttons}>
        <IconButton
          label="Step back"
          icon={StepBack}
          aria-keyshortcuts="ArrowLeft"
          aria-disabled={position === 0}
          onClick={() => goTo(seq - 1)}
        />
        <PlayButton playback={playback} isRunning={isRunning} />
        <IconButton
          label="Step forward"
          icon={StepForward}
          aria-keyshortcuts="ArrowRight"
          aria-disabled={isAtEnd}
          onClick={() => goTo(seq + 1)}
        />
      </div>
      <Scrubber pacing={pacing} playback={playback} describe={describe} />
      <time
        className={styles.time}
        title="The time that really passed. Waits are skipped, and bursts are slowed down."
      >
        {formatElapsed(pacing.elapsedAt(position))}{' '}
        <span>/ {formatElapsed(pacing.elapsedAt(pacing.duration))}</span>
      </time>
      <select
        aria-label="Speed"
        value={speed}
        onChange={(event) => playback.setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </section>
  );
}
