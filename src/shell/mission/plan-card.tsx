import type { ReactNode } from 'react';
import { stepProgress } from '../../core/mission/selectors';
import type { MissionState, PlanState } from '../../core/mission/state';
import { NoteField } from '../steering/note-field';
import { StepSteering } from '../steering/step-steering';
import { Disclosure } from '../ui/disclosure';
import { usePage } from '../ui/paged';
import styles from './mission.module.css';
import { describePlan } from './plan-wording';
import { SentBack } from './sent-back';
import { StatusIcon } from './status';
import { StepWork } from './step-work';

/** More than most plans have. */
const FIRST_STEPS = 12;

export function PlanCard({ mission, plan }: { mission: MissionState; plan: PlanState }): ReactNode {
  const { shown, more } = usePage(stepProgress(mission, plan), FIRST_STEPS);
  return (
    <section className={styles.plan} aria-label="Plan">
      <h3>
        Plan <span>· {describePlan(mission, plan)}</span>
      </h3>
      <ol>
        {shown.map((progress) => (
          <li key={progress.step.id}>
            <Disclosure
              summary={
                <>
                  <StatusIcon status={progress.status} />
                  <span className={styles.step}>{progress.step.title}</span>
                  <span className={styles.role}>
                    {progress.isWaived ? 'Skipped' : progress.step.agent}
                  </span>
                </>
              }
            >
              <StepWork mission={mission} plan={plan.call} progress={progress} />
              {progress.agent && <NoteField mission={mission} agent={progress.agent.id} />}
              <StepSteering mission={mission} plan={plan.call} progress={progress} />
            </Disclosure>
            <SentBack plan={plan} step={progress.step.id} />
          </li>
        ))}
      </ol>
      {more}
    </section>
  );
}
