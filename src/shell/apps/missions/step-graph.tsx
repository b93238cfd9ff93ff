import { type ReactNode, useId, useMemo } from 'react';
import type { StepProgress } from '../../../core/mission/selectors';
import type { MissionState } from '../../../core/mission/state';
import type { Plan } from '../../../core/schemas/plan';
import { countOf } from '../../../core/wording';
import { summaryOfCall } from '../../mission/call-row';
import { STATUSES, StatusIcon } from '../../mission/status';
import { layOutGraph } from './graph-layout';
import styles from './step-graph.module.css';

const NODE = { width: 208, height: 68 };
const GAP = { width: 48, height: 12 };

/** The graph narrows with its window down to this share of its width, and then scrolls. */
const MIN_SCALE = 0.68;

function describeStep(
  mission: MissionState,
  { step, status, agent }: StepProgress,
  done: Set<string>,
): string {
  const waitsFor = step.depends_on.filter((id) => !done.has(id)).length;
  if (status === 'pending' && waitsFor > 0) return `Waits for ${countOf(waitsFor, 'step')}`;
  const turn = agent?.transcript.findLast(
    (entry) => entry.kind === 'turn' && entry.calls.length > 0,
  );
  const call = mission.calls.get((turn?.kind === 'turn' && turn.calls.at(-1)) || '');
  if (!call || (status !== 'done' && status !== 'running')) return STATUSES[status].label;
  return call.result ? summaryOfCall(call) : `Running ${call.name}`;
}

interface StepGraphProps {
  mission: MissionState;
  plan: Plan;
  progress: StepProgress[];
  selected: string | null;
  onSelect(step: string): void;
}

export function StepGraph({
  mission,
  plan,
  progress,
  selected,
  onSelect,
}: StepGraphProps): ReactNode {
  const group = useId();
  const { columns, rows, places, edges } = useMemo(() => layOutGraph(plan.steps), [plan]);
  const width = columns * (NODE.width + GAP.width) - GAP.width;
  const height = rows * (NODE.height + GAP.height) - GAP.height;
  const idsWhere = (test: (step: StepProgress) => boolean): Set<string> =>
    new Set(progress.filter(test).map(({ step }) => step.id));
  const done = idsWhere(({ status }) => status === 'done');
  const started = idsWhere(({ agent }) => agent !== undefined);

  function cornerOf(id: string): { x: number; y: number } {
    const { column = 0, row = 0 } = places.get(id) ?? {};
    return { x: column * (NODE.width + GAP.width), y: row * (NODE.height + GAP.height) };
  }

  function curve(from: string, to: string): string {
    const [start, end] = [cornerOf(from), cornerOf(to)];
    const [startY, endY] = [start.y + NODE.height / 2, end.y + NODE.height / 2];
    const bend = end.x - GAP.width / 2;
    return `M${start.x + NODE.width} ${startY}H${end.x - GAP.width}C${bend} ${startY} ${bend} ${endY} ${end.x} ${endY}`;
  }

  return (
    <div className={styles.canvas}>
      <div
        role="radiogroup"
        aria-label="Steps"
        className={styles.graph}
        style={{ maxWidth: width, minWidth: width * MIN_SCALE, height }}
      >
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
          {edges.map(({ from, to }) => (
            <path key={`${from}\n${to}`} d={curve(from, to)} data-passed={started.has(to)} />
          ))}
        </svg>
        {progress.map((item) => {
          const { step, status, agent } = item;
          const { x, y } = cornerOf(step.id);
          return (
            <label
              key={step.id}
              className={styles.node}
              data-tone={STATUSES[status].tone}
              data-status={status}
              style={{
                left: `${(x / width) * 100}%`,
                top: y,
                width: `${(NODE.width / width) * 100}%`,
                height: NODE.height,
              }}
            >
              <input
                type="radio"
                name={group}
                title={step.title}
                checked={selected === step.id}
                onChange={() => onSelect(step.id)}
              />
              <span className={styles.role}>
                <StatusIcon status={status} />
                {agent?.role ?? step.agent}
              </span>
              <strong>{step.title}</strong>
              <small>{describeStep(mission, item, done)}</small>
            </label>
          );
        })}
      </div>
    </div>
  );
}
