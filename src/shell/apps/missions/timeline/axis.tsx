import type { ReactNode } from 'react';
import { formatDuration } from '../../../mission/durations';
import { percent } from './attempt-bar';
import type { TimeScale } from './time-scale';
import styles from './timeline.module.css';

/** Lines and folds. With `hasLabels` it is the axis, and without, the grid behind the rows. */
export function Axis({ scale, hasLabels }: { scale: TimeScale; hasLabels: boolean }): ReactNode {
  return (
    <div className={hasLabels ? styles.axis : styles.grid} aria-hidden="true">
      {scale.ticks.map(({ place, elapsed }) => (
        <time key={elapsed} className={styles.tick} style={{ left: percent(place) }}>
          {hasLabels && (elapsed === 0 ? '0' : formatDuration(elapsed))}
        </time>
      ))}
      {scale.stretches
        .filter(({ isFolded }) => isFolded)
        .map(({ from, to, start, end }) => (
          <time
            key={from}
            className={styles.fold}
            style={{ left: percent(start), width: percent(end - start) }}
            title={`${formatDuration(to - from)}, drawn shorter`}
          >
            {hasLabels && `+${formatDuration(to - from)}`}
          </time>
        ))}
    </div>
  );
}
