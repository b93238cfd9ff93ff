import { ChevronLeft, Hand } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeBrain } from '../../../core/brain';
import {
  latestPlan,
  pendingApprovals,
  type StepProgress,
  stepProgress,
  summarize,
} from '../../../core/mission/selectors';
import type { MissionState } from '../../../core/mission/state';
import { countOf } from '../../../core/wording';
import { StopButton, UndoButtons } from '../../mission/controls';
import { STATUSES, statusOfMission } from '../../mission/status';
import { StepWork } from '../../mission/step-work';
import { openApproval } from '../../state/navigation';
import { Button, ButtonRow } from '../../ui/button';
import { Caption } from '../../ui/feedback';
import styles from './missions.module.css';
import { Overview } from './overview';
import { StepGraph } from './step-graph';

function Header({
  mission,
  progress,
}: {
  mission: MissionState;
  progress: StepProgress[];
}): ReactNode {
  const { name, destination } = describeBrain(mission.brain);
  const done = progress.filter(({ status }) => status === 'done').length;
  const status = statusOfMission(summarize(mission));
  const facts = [
    status !== 'done' && STATUSES[status].label,
    progress.length > 0 && `${done} of ${countOf(progress.length, 'step')} done`,
    countOf(mission.calls.size - mission.plans.size, 'tool call'),
    `${name}, ${destination}`,
  ];
  return (
    <div className={styles.header}>
      <div>
        <h3 title={mission.goal}>{mission.goal}</h3>
        <Caption>{facts.filter(Boolean).join(' · ')}</Caption>
      </div>
      <ButtonRow>
        {pendingApprovals(mission).length > 0 && (
          <Button variant="primary" icon={Hand} onClick={() => openApproval(mission.id)}>
            Review
          </Button>
        )}
        <UndoButtons mission={mission} />
        <StopButton mission={mission} />
      </ButtonRow>
    </div>
  );
}

export function MissionDetail({ mission }: { mission: MissionState }): ReactNode {
  const [selected, setSelected] = useState<string | null>(null);
  const plan = latestPlan(mission);
  const progress = plan ? stepProgress(mission, plan) : [];
  const step = progress.find((item) => item.step.id === selected);
  return (
    <>
      <Header mission={mission} progress={progress} />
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
              <Button variant="quiet" icon={ChevronLeft} onClick={() => setSelected(null)}>
                All calls
              </Button>
            </div>
            <StepWork mission={mission} plan={plan.call} progress={step} />
          </>
        ) : (
          <Overview mission={mission} />
        )}
      </div>
    </>
  );
}
