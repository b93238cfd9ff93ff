import { ChevronLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { latestPlan, stepProgress } from '../../../core/mission/selectors';
import { type MissionState, ORCHESTRATOR } from '../../../core/mission/state';
import { MissionScope, useCanAct } from '../../mission/scope';
import { SentBack } from '../../mission/sent-back';
import { StepWork } from '../../mission/step-work';
import { NoteField } from '../../steering/note-field';
import { StepSteering } from '../../steering/step-steering';
import { Button, ButtonRow } from '../../ui/button';
import { MissionHeader } from './mission-header';
import styles from './missions.module.css';
import { Overview } from './overview';
import { StepFork } from './step-fork';
import { StepGraph } from './step-graph';

interface MissionDetailProps {
  mission: MissionState;
  /** False leaves out the header's buttons and its note on where the mission came from. */
  hasActions?: boolean;
  /** The moment that is shown, in the mission's own time. Without it, a live mission follows the clock. */
  now?: number;
}

export function MissionDetail({ mission, hasActions = true }: MissionDetailProps): ReactNode {
  const canAct = useCanAct(mission);
  const [selected, setSelected] = useState<string | null>(null);
  const plan = latestPlan(mission);
  const progress = plan ? stepProgress(mission, plan) : [];
  const step = progress.find((item) => item.step.id === selected);
  const agent = step ? step.agent : mission.agents.get(ORCHESTRATOR);
  return (
    <MissionScope mission={mission}>
      <MissionHeader mission={mission} progress={progress} hasActions={hasActions} />
      {plan && (
        <StepGraph
          mission={mission}
          plan={plan.plan}
          progress={progress}
          selected={selected}
          onSelect={setSelected}
        />
      )}
      <div className={styles.work} key={selected}>
        {plan && step ? (
          <>
            <div className={styles.stepTitle}>
              <h4>{step.step.title}</h4>
              <ButtonRow>
                {canAct && <StepSteering mission={mission} plan={plan.call} progress={step} />}
                {hasActions && agent && <StepFork mission={mission} agent={agent.id} />}
                <Button variant="quiet" icon={ChevronLeft} onClick={() => setSelected(null)}>
                  All calls
                </Button>
              </ButtonRow>
            </div>
            <SentBack plan={plan} step={step.step.id} />
            <StepWork mission={mission} plan={plan.call} progress={step} />
          </>
        ) : (
          <Overview mission={mission} />
        )}
        {canAct && agent?.status === 'running' && <NoteField mission={mission} agent={agent.id} />}
      </div>
    </MissionScope>
  );
}
