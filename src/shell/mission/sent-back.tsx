import { CornerUpLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlanState } from '../../core/mission/state';
import styles from './mission.module.css';

/** For the step that the Reviewer named, and for those that are done again because they built on it. */
export function SentBack({ plan, step }: { plan: PlanState | undefined; step: string }): ReactNode {
  if (!plan?.reopened?.steps.includes(step)) return null;
  const { steps, problem } = plan.reopened;
  return (
    <p className={styles.aside}>
      <CornerUpLeft />
      {steps[0] === step
        ? `Sent back by the Reviewer: ${problem}`
        : 'Run again, because it builds on a step that the Reviewer sent back.'}
    </p>
  );
}
