import type { ReactNode } from 'react';
import type { AgentState, MissionState } from '../../../core/mission/state';
import { Answer } from '../../mission/answer';
import { CallRow, statusOfCall } from '../../mission/call-row';
import { CombinedDiff } from '../../mission/combined-diff';
import { Deliverables } from '../../mission/deliverables';
import { describeUsage } from '../../mission/usage-wording';
import { Disclosure } from '../../ui/disclosure';
import { usePage } from '../../ui/paged';
import styles from './missions.module.css';

/** More than most missions have. */
const FIRST_AGENTS = 20;

function AgentCalls({ mission, agent }: { mission: MissionState; agent: AgentState }): ReactNode {
  const calls = agent.transcript
    .flatMap((entry) => (entry.kind === 'turn' ? entry.calls : []))
    .flatMap((id) => (mission.plans.has(id) ? [] : (mission.calls.get(id) ?? [])));
  const usage = describeUsage([agent]);
  if (calls.length === 0 && usage === null) return null;
  const step = mission.plans
    .get(agent.step?.plan ?? '')
    ?.plan.steps.find(({ id }) => id === agent.step?.id);
  return (
    <section className={styles.agent}>
      <h4>
        {step ? `${agent.role} · ${step.title}` : agent.role}
        {usage && <span>{usage}</span>}
      </h4>
      {calls.map((call) => (
        <CallRow key={call.id} call={call} status={statusOfCall(mission, call)} />
      ))}
    </section>
  );
}

/** Every call of a mission, under the agent that made it, and then the result. */
export function Overview({ mission }: { mission: MissionState }): ReactNode {
  const { shown, more } = usePage([...mission.agents.values()], FIRST_AGENTS);
  return (
    <div>
      {shown.map((agent) => (
        <AgentCalls key={agent.id} mission={mission} agent={agent} />
      ))}
      {more}
      {mission.status !== 'running' && (
        <Disclosure
          summary={<strong>Result</strong>}
          startsOpen={mission.status !== 'done' || mission.plans.size === 0}
        >
          <Answer mission={mission} />
          <Deliverables mission={mission} />
          <CombinedDiff mission={mission} />
        </Disclosure>
      )}
    </div>
  );
}
