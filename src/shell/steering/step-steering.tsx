import { GitFork, RotateCw, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepProgress } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { runningPlan, whyNoRetry, whyNoSkip } from '../../core/mission/steering';
import { CommandButton } from '../mission/command-button';
import { useCanAct } from '../mission/scope';
import { kernel } from '../state/kernel';
import { openMission } from '../state/navigation';
import { ButtonRow } from '../ui/button';

interface StepSteeringProps {
  mission: MissionState;
  /** The id of the call that submitted the plan. */
  plan: string;
  progress: StepProgress;
}

function RetryInFork({ mission, plan, progress: { step, status } }: StepSteeringProps): ReactNode {
  if (status !== 'failed' && status !== 'stopped') return null;
  const first = [...mission.agents.values()].find(
    (agent) => agent.step?.plan === plan && agent.step.id === step.id,
  );
  return (
    first && (
      <ButtonRow>
        <CommandButton
          icon={GitFork}
          run={() => kernel.forkMission(mission.id, { seq: first.seq - 1 }).then(openMission)}
        >
          Retry in a fork
        </CommandButton>
      </ButtonRow>
    )
  );
}

export function StepSteering(props: StepSteeringProps): ReactNode {
  const { mission, plan, progress } = props;
  if (!useCanAct(mission)) return null;
  if (mission.status !== 'running') return <RetryInFork {...props} />;
  const running = runningPlan(mission);
  if (running?.call !== plan) return null;
  const { step, isWaived } = progress;
  const canRetry = whyNoRetry(mission, running, step) === null;
  const canSkip = whyNoSkip(mission, running, step) === null;
  if (!canRetry && !canSkip) return null;
  return (
    <ButtonRow>
      {canRetry && (
        <CommandButton icon={RotateCw} run={() => kernel.retryStep(mission.id, step.id)}>
          {isWaived ? 'Run it after all' : 'Retry step'}
        </CommandButton>
      )}
      {canSkip && (
        <CommandButton icon={SkipForward} run={() => kernel.skipStep(mission.id, step.id)}>
          Skip step
        </CommandButton>
      )}
    </ButtonRow>
  );
}
