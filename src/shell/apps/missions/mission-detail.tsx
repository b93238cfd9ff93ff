import { ChevronLeft, Hand } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  latestPlan,
  pendingApprovals,
  type StepProgress,
  stepProgress,
  summarize,
} from '../../../core/mission/selectors';
import type { MissionState } from '../../../core/mission/state';
import { countOf } from '../../../core/wording';
import { describeBrains } from '../../brains/in-use';
import { StopButton, UndoButtons } from '../../mission/controls';
import { SentBack } from '../../mission/sent-back';
import { STATUSES, statusOfMission } from '../../mission/status';
import { StepWork } from '../../mission/step-work';
import { describeUsage } from '../../mission/usage-wording';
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
  const { names, destination } = describeBrains(mission);
  const done = progress.filter(({ status }) => status === 'done').length;
  const status = statusOfMission(summarize(mission));
  const facts = [
    status !== 'done' && STATUSES[status].label,
    progress.length > 0 && `${done} of ${countOf(progress.length, 'step')} done`,
    countOf(mission.calls.size - mission.plans.size, 'tool call'),
    describeUsage(mission.agents.values()),
  ];
  return (
    <div className={styles.header}>
      <div>
        <h3 title={mission.goal}>{mission.goal}</h3>
        <Caption>{facts.filter(Boolean).join(' · ')}</Caption>
        <Caption>
          {names} · {destination}
        </Caption>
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
            <SentBack plan={plan} step={step.step.id} />
            <StepWork mission={mission} plan={plan.call} progress={step} />
          </>
        ) : (
          <Overview mission={mission} />
        )}
      </div>
    </>
  );
}
