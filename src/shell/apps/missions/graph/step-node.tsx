import { memo, type ReactNode } from 'react';
import type { StepProgress } from '../../../../core/mission/selectors';
import type { Step } from '../../../../core/schemas/plan';
import { STATUSES, StatusIcon } from '../../../mission/status';
import type { Box } from './box';
import styles from './graph.module.css';
import type { StepActivity } from './step-activity';

/** None of them is made anew for a token, so a node is drawn again only when its own step moves. */
interface StepNodeProps extends StepActivity {
  group: string;
  step: Step;
  status: StepProgress['status'];
  role: string;
  attempt: number;
  box: Box;
  isSelected: boolean;
  isAncestor: boolean;
  onSelect(step: string): void;
}

export const StepNode = memo(function StepNode(props: StepNodeProps): ReactNode {
  const { step, status, role, attempt, box, text } = props;
  const { label, tone } = STATUSES[status];
  return (
    <label
      className={styles.node}
      data-tone={tone}
      data-status={status}
      data-ancestor={props.isAncestor}
      style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
    >
      <input
        type="radio"
        name={props.group}
        value={step.id}
        aria-label={`${label}: ${step.title}`}
        title={`${step.title}\n${role} · ${label}`}
        checked={props.isSelected}
        onChange={() => props.onSelect(step.id)}
      />
      <StatusIcon status={status} />
      <span className={styles.role}>
        {role}
        {attempt > 1 && ` · Attempt ${attempt}`}
      </span>
      <strong>{step.title}</strong>
      <small data-streaming={props.isStreaming}>
        <bdi>{text}</bdi>
      </small>
    </label>
  );
});
