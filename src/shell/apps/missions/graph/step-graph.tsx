import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useMemo, useRef } from 'react';
import type { StepProgress } from '../../../../core/mission/selectors';
import type { MissionState, PlanState } from '../../../../core/mission/state';
import { Pane, ViewButton } from '../pane';
import type { Room } from '../room';
import { untangle } from './crossings';
import { ancestryOf, directNeeds } from './dependencies';
import { EdgeLayer } from './edge-layer';
import styles from './graph.module.css';
import { layersOf } from './layers';
import { stepAfterKey } from './neighbours';
import { activityOfStep } from './step-activity';
import { StepNode } from './step-node';
import { useZoom } from './zoom';

interface StepGraphProps {
  mission: MissionState;
  plan: PlanState;
  progress: StepProgress[];
  room: Room;
  /** The start of the pane's bar. */
  lead: ReactNode;
  selected: string | null;
  /** It must keep its identity, or every node is drawn again. */
  onSelect(step: string | null): void;
}

export function StepGraph(props: StepGraphProps): ReactNode {
  const { mission, plan, progress, room, selected, onSelect } = props;
  const group = useId();
  const graph = useRef<HTMLDivElement>(null);
  const needs = useMemo(() => directNeeds(plan.plan.steps), [plan.plan]);
  const layers = useMemo(() => untangle(layersOf(needs)), [needs]);
  const ancestry = useMemo(() => ancestryOf(needs, selected), [needs, selected]);
  const { layout, zoomIn, zoomOut, fit } = useZoom(layers, plan.plan.steps, room);
  const idsWhere = (test: (step: StepProgress) => boolean): string[] =>
    progress.filter(test).map(({ step }) => step.id);
  const settled = new Set(idsWhere(({ status, isWaived }) => status === 'done' || isWaived));
  const started = new Set(idsWhere(({ agent }) => agent !== undefined));
  const active = [
    ...idsWhere(({ status }) => status === 'waiting'),
    ...idsWhere(({ status }) => status === 'running'),
  ];

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || !(target instanceof HTMLInputElement)) return;
    const next = stepAfterKey(layout.nodes, target.value, key);
    if (next !== null) {
      onSelect(next);
      const inputs = [...(graph.current?.querySelectorAll('input') ?? [])];
      inputs.find(({ value }) => value === next)?.focus({ preventScroll: true });
    } else if (key === 'Escape') onSelect(null);
    else if (key === '+' || key === '=') zoomIn?.();
    else if (key === '-') zoomOut?.();
    else if (key === '0') fit?.();
    else return;
    event.preventDefault();
  }

  return (
    <Pane
      lead={props.lead}
      room={room}
      height={layout.height}
      active={active.flatMap((id) => layout.nodes.get(id) ?? [])}
      selected={selected === null ? undefined : layout.nodes.get(selected)}
      tools={
        <>
          <ViewButton label="Zoom out" icon={ZoomOut} run={zoomOut} />
          <ViewButton label="Zoom in" icon={ZoomIn} run={zoomIn} />
          <ViewButton label="Fit all steps" icon={Maximize} run={fit} />
        </>
      }
    >
      <div className={styles.canvas}>
        <div
          ref={graph}
          role="radiogroup"
          aria-label="Steps"
          className={styles.graph}
          data-size={layout.size.name}
          style={{ width: room.width, height: layout.height }}
          onKeyDown={onKeyDown}
        >
          <EdgeLayer layout={layout} started={started} ancestry={ancestry} />
          {progress.map((item, index) => {
            const { step, status, agent } = item;
            const box = layout.nodes.get(step.id);
            return (
              box && (
                <StepNode
                  key={index}
                  {...{ group, step, status, box, onSelect }}
                  {...activityOfStep(mission, plan, item, settled)}
                  role={agent?.role ?? step.agent}
                  attempt={agent?.step?.attempt ?? 0}
                  isSelected={step.id === selected}
                  isAncestor={step.id !== selected && ancestry.has(step.id)}
                />
              )
            );
          })}
        </div>
      </div>
    </Pane>
  );
}
