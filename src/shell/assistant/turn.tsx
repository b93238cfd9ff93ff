import { memo, type ReactNode } from 'react';
import { activityOf, appliedResults, pendingApprovals } from '../../core/mission/selectors';
import { type MissionState, ORCHESTRATOR, type PlanState } from '../../core/mission/state';
import { brainOfRole } from '../../core/mission/usage';
import { describeTransfer } from '../brains/transfer-wording';
import { ChipList, FileChip } from '../content/file-chip';
import { describeActivity } from '../mission/activity';
import { AgentWork } from '../mission/agent-work';
import { Answer } from '../mission/answer';
import { BrainNote } from '../mission/brain-note';
import { CombinedDiff } from '../mission/combined-diff';
import { StopButton, UndoButtons } from '../mission/controls';
import { Deliverables } from '../mission/deliverables';
import { PlanCard } from '../mission/plan-card';
import { useMission } from '../state/streams';
import { useWorkspace } from '../state/workspace';
import { Boundary } from '../ui/boundary';
import { ButtonRow } from '../ui/button';
import { Caption, Spinner } from '../ui/feedback';
import { Approval } from './approvals/approval';
import styles from './turn.module.css';

function Work({ mission }: { mission: MissionState }): ReactNode {
  const agent = mission.agents.get(ORCHESTRATOR);
  function showPlan(plan: PlanState): ReactNode {
    const isUnderReview = plan.status === 'proposed' && mission.status === 'running';
    return !isUnderReview && <PlanCard mission={mission} plan={plan} />;
  }
  return (
    agent && (
      <AgentWork
        mission={mission}
        agent={agent}
        showPlan={showPlan}
        foldsCalls={mission.status !== 'running'}
      />
    )
  );
}

function Progress({ mission }: { mission: MissionState }): ReactNode {
  const activity = activityOf(mission);
  const approvals = pendingApprovals(mission);
  const loading = useWorkspace(({ view }) => view?.transfers.find(({ kind }) => kind === 'load'));
  const isLoading =
    loading && activity?.kind === 'thinking' && brainOfRole(mission, activity.role).id === 'local';
  // A pause has a Stop of its own.
  if (!activity || approvals.some(({ subject }) => subject.kind === 'pause')) return null;
  return (
    <div className={styles.progress}>
      {activity.kind !== 'waiting' && (
        <p>
          <Spinner />
          {isLoading ? describeTransfer(loading) : `${describeActivity(activity)}…`}
        </p>
      )}
      <StopButton mission={mission} />
    </div>
  );
}

function Outcome({ mission }: { mission: MissionState }): ReactNode {
  const hasChanged = mission.undos.length > 0 || appliedResults(mission).length > 0;
  return (
    <section className={styles.outcome} aria-label="Answer" data-answer>
      <Answer mission={mission} />
      <Deliverables mission={mission} />
      {hasChanged && (
        <div className={styles.changes}>
          <CombinedDiff mission={mission} />
          <ButtonRow>
            <UndoButtons mission={mission} />
          </ButtonRow>
        </div>
      )}
    </section>
  );
}

/** One goal, and all that came of it. */
export function TurnView({
  mission,
  isElsewhere,
}: {
  mission: MissionState;
  isElsewhere: boolean;
}): ReactNode {
  return (
    <article className={styles.turn}>
      <div className={styles.request}>
        {isElsewhere && <Caption>From an earlier conversation</Caption>}
        <p className={styles.goal}>{mission.goal}</p>
        {mission.attachments.length > 0 && (
          <ChipList label="Files given">
            {mission.attachments.map((path) => (
              <FileChip key={path} path={path} />
            ))}
          </ChipList>
        )}
      </div>
      <BrainNote mission={mission} />
      <Boundary name="The agents’ work">
        <Work mission={mission} />
      </Boundary>
      {pendingApprovals(mission).map((approval) => (
        <Approval key={approval.id} mission={mission} approval={approval} />
      ))}
      {mission.status === 'running' ? (
        <Progress mission={mission} />
      ) : (
        <Outcome mission={mission} />
      )}
    </article>
  );
}

export default memo(function Turn({
  id,
  conversation,
}: {
  id: string;
  conversation: string;
}): ReactNode {
  const mission = useMission(id);
  return (
    mission && <TurnView mission={mission} isElsewhere={mission.conversation !== conversation} />
  );
});
