import type { ReactNode } from 'react';
import type { StepProgress } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { Disclosure } from '../ui/disclosure';
import { Callout, Caption } from '../ui/feedback';
import { AgentText } from './agent-text';
import { AgentWork } from './agent-work';
import { describeUsage } from './usage-wording';

interface StepWorkProps {
  mission: MissionState;
  /** The id of the call that submitted the plan. */
  plan: string;
  progress: StepProgress;
}

/** Every attempt at a step, and what it was told. */
export function StepWork({ mission, plan, progress: { step, status } }: StepWorkProps): ReactNode {
  const attempts = [...mission.agents.values()].filter(
    (agent) => agent.step?.plan === plan && agent.step.id === step.id,
  );
  const usage = describeUsage(attempts);
  return (
    <>
      {attempts.length === 0 && (
        <Caption>
          {status === 'skipped' ? 'This step did not run.' : 'This step has not started.'}
        </Caption>
      )}
      {attempts.map((agent, index) => (
        <div key={agent.id}>
          {attempts.length > 1 && <Caption>Attempt {index + 1}</Caption>}
          <AgentWork mission={mission} agent={agent} />
          {agent.status === 'failed' && <Callout tone="failed">{agent.output}</Callout>}
        </div>
      ))}
      {usage && <Caption>{usage}</Caption>}
      {step.instructions !== '' && (
        <Disclosure variant="note" summary="Instructions">
          <AgentText text={step.instructions} folder={mission.folder} />
        </Disclosure>
      )}
    </>
  );
}
