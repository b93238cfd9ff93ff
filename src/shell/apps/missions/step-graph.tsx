import { type ReactNode, useId, useMemo } from 'react';
import type { StepProgress } from '../../../core/mission/selectors';
import type { MissionState } from '../../../core/mission/state';
import { nameOf } from '../../../core/paths';
import type { Plan } from '../../../core/schemas/plan';
import { countOf } from '../../../core/wording';
import { summaryOfCall } from '../../mission/call-row';
import { STATUSES, StatusIcon } from '../../mission/status';
import { layOutGraph } from './graph-layout';
import { headlineOf } from './headline';
import styles from './step-graph.module.css';

/** Few columns have room for whole titles. */
const WIDE = { node: 280, gap: 96, maxColumns: 2 };
const NARROW = { node: 212, gap: 48 };

/** Low enough that six steps side by side fit in the window. */
const NODE_HEIGHT = 52;
const ROW_GAP = 8;

/** The graph narrows with its window down to this share of its width, and then scrolls. */
const MIN_SCALE = 0.68;

function describeStep(
  mission: MissionState,
  { step, status, agent }: StepProgress,
  done: Set<string>,
): string {
  const waitsFor = step.depends_on.filter((id) => !done.has(id)).length;
  if (status === 'pending' && waitsFor > 0) return `Waits for ${countOf(waitsFor, 'step')}`;
  const { reopened } = mission.plans.get(agent?.step?.plan ?? '') ?? {};
  if (reopened?.steps[0] === step.id) return `Sent back · ${STATUSES[status].label}`;
  const headline = status === 'done' && headlineOf(agent?.output ?? '');
  if (headline) return headline;
  const turn = agent?.transcript.findLast(
    (entry) => entry.kind === 'turn' && entry.calls.length > 0,
  );
  const call = mission.calls.get((turn?.kind === 'turn' && turn.calls.at(-1)) || '');
  if (!call || (status !== 'done' && status !== 'running')) return STATUSES[status].label;
  if (!call.result) return `Running ${call.name}`;
  const file = call.result.changes.findLast(({ after }) => after?.hash)?.after;
  return file ? nameOf(file.path) : summaryOfCall(call);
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
  const { node: nodeWidth, gap } = columns <= WIDE.maxColumns ? WIDE : NARROW;
  const width = columns * (nodeWidth + gap) - gap;
  const height = rows * (NODE_HEIGHT + ROW_GAP) - ROW_GAP;
  const idsWhere = (test: (step: StepProgress) => boolean): Set<string> =>
    new Set(progress.filter(test).map(({ step }) => step.id));
  const done = idsWhere(({ status }) => status === 'done');
  const started = idsWhere(({ agent }) => agent !== undefined);

  function cornerOf(id: string): { x: number; y: number } {
    const { column = 0, row = 0 } = places.get(id) ?? {};
    return { x: column * (nodeWidth + gap), y: row * (NODE_HEIGHT + ROW_GAP) };
  }

  function curve(from: string, to: string): string {
    const [start, end] = [cornerOf(from), cornerOf(to)];
    const [startY, endY] = [start.y + NODE_HEIGHT / 2, end.y + NODE_HEIGHT / 2];
    const bend = end.x - gap / 2;
    return `M${start.x + nodeWidth} ${startY}H${end.x - gap}C${bend} ${startY} ${bend} ${endY} ${end.x} ${endY}`;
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
                width: `${(nodeWidth / width) * 100}%`,
                height: NODE_HEIGHT,
              }}
            >
              <input
                type="radio"
                name={group}
                title={step.title}
                checked={selected === step.id}
                onChange={() => onSelect(step.id)}
              />
              <StatusIcon status={status} />
              <strong>{step.title}</strong>
              <small>
                <span className={styles.role}>{agent?.role ?? step.agent}</span> ·{' '}
                {describeStep(mission, item, done)}
              </small>
            </label>
          );
        })}
      </div>
    </div>
  );
}
