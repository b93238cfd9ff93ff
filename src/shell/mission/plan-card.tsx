import type { ReactNode } from 'react';
import { stepProgress } from '../../core/mission/selectors';
import type { MissionState, PlanState } from '../../core/mission/state';
import { Disclosure } from '../ui/disclosure';
import { usePage } from '../ui/paged';
import styles from './mission.module.css';
import { SentBack } from './sent-back';
import { StatusIcon } from './status';
import { StepWork } from './step-work';

/** More than most plans have. */
const FIRST_STEPS = 12;

const PLAN_STATUS: Record<PlanState['status'], string> = {
  proposed: 'not started',
  approved: 'approved',
  rejected: 'rejected',
  revised: 'you asked for changes',
};

export function PlanCard({ mission, plan }: { mission: MissionState; plan: PlanState }): ReactNode {
  const { shown, more } = usePage(stepProgress(mission, plan), FIRST_STEPS);
  const wasReviewed = Boolean(mission.calls.get(plan.call)?.approval);
  return (
    <section className={styles.plan} aria-label="Plan">
      <h3>
        Plan{' '}
        <span>
          ·{' '}
          {plan.status === 'approved' && !wasReviewed
            ? 'started without review'
            : PLAN_STATUS[plan.status]}
        </span>
      </h3>
      <ol>
        {shown.map((progress) => (
          <li key={progress.step.id}>
            <Disclosure
              summary={
                <>
                  <StatusIcon status={progress.status} />
                  <span className={styles.step}>{progress.step.title}</span>
                  <span className={styles.role}>{progress.agent?.role ?? progress.step.agent}</span>
                </>
              }
            >
              <StepWork mission={mission} plan={plan.call} progress={progress} />
            </Disclosure>
            <SentBack plan={plan} step={progress.step.id} />
          </li>
        ))}
      </ol>
      {more}
    </section>
  );
}
