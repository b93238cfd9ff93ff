import type { CSSProperties, ReactNode } from 'react';
import { formatDuration } from '../../../mission/durations';
import { STATUSES } from '../../../mission/status';
import { type Attempt, lengthOf, type Span } from './spans';
import type { TimeScale } from './time-scale';
import styles from './timeline.module.css';

export function percent(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

/** Its pieces are siblings in the row's track, each placed by the scale. */
export function AttemptBar({ attempt, scale }: { attempt: Attempt; scale: TimeScale }): ReactNode {
  const { agent, work, calls, waits } = attempt;
  const { tone, label } = STATUSES[agent.status];

  function place({ from, to }: Span): CSSProperties {
    const left = scale.placeOf(from);
    return { left: percent(left), width: percent(scale.placeOf(to) - left) };
  }

  const name = agent.step ? `Attempt ${agent.step.attempt}` : agent.role;
  const title = `${name} · ${label} · ${formatDuration(lengthOf(work))}`;
  return (
    <span data-tone={tone}>
      <span className={styles.life} style={place(attempt)} title={title} />
      {work.map((span) => (
        <span key={span.from} className={styles.work} style={place(span)} title={title} />
      ))}
      {calls.map(({ call, ...span }) => (
        <span
          key={call.id}
          className={styles.call}
          data-tone={call.result?.status === 'failed' ? 'failed' : undefined}
          style={place(span)}
          title={`${call.name} · ${formatDuration(lengthOf([span]))}`}
        />
      ))}
      {waits.map((span, index) => (
        <span
          key={index}
          className={styles.wait}
          style={place(span)}
          title={`Waiting for you · ${formatDuration(lengthOf([span]))}`}
        />
      ))}
    </span>
  );
}
