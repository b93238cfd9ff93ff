import type { ReactNode } from 'react';
import { combineChanges } from '../../../core/changes';
import { appliedResults } from '../../../core/mission/selectors';
import type { AgentState, MissionState } from '../../../core/mission/state';
import { addUsage, NO_USAGE } from '../../../core/mission/usage';
import { ChangeList } from '../../changes/change-list';
import { formatDuration } from '../../mission/durations';
import { formatDollars } from '../../mission/usage-wording';
import { useNow } from './clock';
import styles from './details.module.css';
import { attemptsOf, lengthOf } from './timeline/spans';

interface AgentsProps {
  mission: MissionState;
  /** The attempts at one step, or the orchestrator. */
  agents: AgentState[];
}

function describeTokens(agents: AgentState[]): [string, string | false][] {
  const usage = agents.map((agent) => agent.usage).reduce(addUsage, NO_USAGE);
  const [input, output] = [usage.input, usage.output].map((count) => count.toLocaleString('en-US'));
  const about = usage.isEstimate ? 'about ' : '';
  return [
    ['Tokens', usage.input + usage.output > 0 && `${about}${input} in, ${output} out`],
    ['Cost', usage.dollars !== undefined && formatDollars(usage.dollars)],
  ];
}

export function AgentFacts(
  props: AgentsProps & { role: string; now: number | undefined },
): ReactNode {
  const { mission, agents, role } = props;
  const now = useNow(mission, props.now);
  const attempts = attemptsOf(mission, now).filter(({ agent }) => agents.includes(agent));
  const waited = lengthOf(attempts.flatMap(({ waits }) => waits));
  const hasBegun = attempts.length > 0;
  const facts: [string, string | false][] = [
    ['Agent', role],
    ['Time', hasBegun && formatDuration(lengthOf(attempts.flatMap(({ work }) => work)))],
    ['Waited for you', waited > 0 && formatDuration(waited)],
    ['Tool calls', hasBegun && String(attempts.flatMap(({ calls }) => calls).length)],
    ...describeTokens(agents),
  ];
  return (
    <dl className={styles.facts}>
      {facts.map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** One diff of all that their calls changed, without what has been undone. */
export function AgentChanges({ mission, agents }: AgentsProps): ReactNode {
  const ids = new Set(agents.map(({ id }) => id));
  const own = appliedResults(mission).filter(({ call }) =>
    ids.has(mission.calls.get(call)?.agent ?? ''),
  );
  const changes = combineChanges(own.flatMap((result) => result.changes));
  if (changes.length === 0) return null;
  return (
    <div className={styles.section}>
      <h5>Changes</h5>
      <ChangeList changes={changes} isFolded />
    </div>
  );
}
