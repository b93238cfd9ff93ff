import { Maximize } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { MissionState } from '../../../../core/mission/state';
import { countOf } from '../../../../core/wording';
import { formatDuration } from '../../../mission/durations';
import { STATUSES, StatusIcon } from '../../../mission/status';
import { IconButton } from '../../../ui/button';
import { useNow } from '../clock';
import { Pane } from '../pane';
import type { Room } from '../room';
import { isSameSelection, type Selection } from '../selection';
import { AttemptBar } from './attempt-bar';
import { Axis } from './axis';
import { rowsOf } from './rows';
import { type Attempt, attemptsOf, lengthOf, mostAtOnce, type Span, union } from './spans';
import { scaleOf } from './time-scale';
import styles from './timeline.module.css';

/** In pixels. A row lower than `named` has no room for its title. */
const HEIGHTS = { row: 24, named: 15, least: 2, axis: 20, legend: 32 };

/** Of the pane's width for each tick, so that the longest label fits. */
const WIDTH_PER_TICK = 130;

function describeTimes(whole: Span, attempts: readonly Attempt[]): string {
  const waited = lengthOf(union(attempts.flatMap(({ waits }) => waits)));
  const atOnce = mostAtOnce(attempts.flatMap(({ agent, work }) => (agent.step ? work : [])));
  const facts = [
    `${formatDuration(lengthOf([whole]))} in all`,
    waited > 0 && `${formatDuration(waited)} waiting for you`,
    atOnce > 1 && `up to ${countOf(atOnce, 'step')} at once`,
  ];
  return facts.filter(Boolean).join(' · ');
}

interface TimelineProps {
  mission: MissionState;
  now: number | undefined;
  room: Room;
  lead: ReactNode;
  selection: Selection;
  onSelect(selection: Selection): void;
}

export function Timeline(props: TimelineProps): ReactNode {
  const { mission, room, selection, onSelect } = props;
  const group = useId();
  const [isFitted, setFitted] = useState(false);
  const now = useNow(mission, props.now);
  const whole = { from: mission.started, to: Math.max(mission.started, now) };
  const attempts = attemptsOf(mission, now);
  const scale = scaleOf(whole, attempts, Math.max(2, Math.floor(room.width / WIDTH_PER_TICK)));
  const rows = rowsOf(mission, attempts);
  const fitting = (room.height - HEIGHTS.axis - HEIGHTS.legend) / rows.length;
  const height = Math.max(HEIGHTS.least, Math.min(isFitted ? fitting : Infinity, HEIGHTS.row));
  const placed = rows.map((row, index) => ({ ...row, y: HEIGHTS.axis + index * height, height }));
  const selected = placed.find((row) => isSameSelection(row.selection, selection));
  const steps = placed.filter((row) => row.selection !== 'orchestrator');

  return (
    <Pane
      lead={props.lead || <h4 className={styles.title}>Timeline</h4>}
      room={room}
      height={Math.floor(HEIGHTS.axis + rows.length * height + HEIGHTS.legend)}
      active={['waiting', 'running'].flatMap((now) => steps.filter(({ status }) => status === now))}
      selected={selected}
      tools={
        fitting < HEIGHTS.row && (
          <IconButton
            label="Fit all steps"
            icon={Maximize}
            aria-pressed={isFitted}
            onClick={() => setFitted(!isFitted)}
          />
        )
      }
    >
      <div className={styles.timeline} data-named={height >= HEIGHTS.named}>
        <div className={styles.head} style={{ height: HEIGHTS.axis }}>
          <Axis scale={scale} hasLabels />
        </div>
        <div
          role="radiogroup"
          aria-label="Timeline"
          className={styles.rows}
          onKeyDown={({ key }) => key === 'Escape' && onSelect(null)}
        >
          <Axis scale={scale} hasLabels={false} />
          {placed.map((row) => {
            const took = formatDuration(lengthOf(row.attempts.flatMap(({ work }) => work)));
            return (
              <label key={row.key} className={styles.row} style={{ height }} title={row.title}>
                <input
                  type="radio"
                  name={group}
                  aria-label={`${STATUSES[row.status].label}: ${row.title}, ${took}`}
                  checked={row === selected}
                  onChange={() => onSelect(row.selection)}
                />
                <span className={styles.name}>
                  <StatusIcon status={row.status} />
                  <span>{row.title}</span>
                </span>
                <span className={styles.track}>
                  {row.attempts.map((attempt) => (
                    <AttemptBar key={attempt.agent.id} attempt={attempt} scale={scale} />
                  ))}
                </span>
                <time>{took}</time>
              </label>
            );
          })}
        </div>
        <div className={styles.legend} style={{ height: HEIGHTS.legend }}>
          <p>{describeTimes(whole, attempts)}</p>
          <ul aria-hidden="true" data-tone="done">
            <li>
              <i className={styles.work} />
              Thinking
            </li>
            <li>
              <i className={styles.call} />
              Tool call
            </li>
            <li>
              <i className={styles.wait} />
              Your turn
            </li>
          </ul>
        </div>
      </div>
    </Pane>
  );
}
