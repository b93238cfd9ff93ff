import type { AgentState, ApprovalState } from '../core/mission/state';
import type { Subject } from '../core/schemas/approvals';
import { answerTo } from './approvals';
import { append, type Run } from './ports';
import { callsOf } from './transcript';

/** Ordinary work takes under ten turns. Past this, a model is usually lost and spending the person's money. */
const MAX_TURNS = 25;

/** A second identical call can be a check. A third with the same result is a loop. */
const MAX_REPEATS = 3;

type Pause = Extract<Subject, { kind: 'pause' }>;

export function limitReached(run: Run, agent: AgentState): Pause | null {
  const seen = new Map<string, number>();
  for (const { name, args, result } of callsOf(run.journal.state, agent, agent.resumedAt)) {
    const key = JSON.stringify([name, args, result?.output]);
    const count = (seen.get(key) ?? 0) + 1;
    if (count >= MAX_REPEATS) {
      const message = `${agent.role} has made the same ${name} call ${count} times, with the same result.`;
      return { kind: 'pause', cause: 'repeats', message };
    }
    seen.set(key, count);
  }
  const turns = agent.transcript
    .slice(agent.resumedAt)
    .filter(({ kind }) => kind === 'turn').length;
  if (turns < MAX_TURNS) return null;
  return {
    kind: 'pause',
    cause: 'turns',
    message: `${agent.role} has taken ${turns} turns without finishing.`,
  };
}

export async function pause(run: Run, agent: string, subject: Pause): Promise<void> {
  const approval = run.newId();
  await append(run, { type: 'approval.request', approval, agent, call: null, subject });
  await waitOut(run, approval);
}

/** After a reload: waits for a pause that the agent was in, and honours one that was rejected. */
export async function rejoinPause(run: Run, agent: string): Promise<void> {
  const isOwnPause = (approval: ApprovalState): boolean =>
    approval.agent === agent && approval.call === null;
  const last = [...run.journal.state.approvals.values()].findLast(isOwnPause);
  if (last) await waitOut(run, last.id);
}

async function waitOut(run: Run, approval: string): Promise<void> {
  const { decision } = await answerTo(run, approval);
  if (decision === 'reject') run.stop('You stopped this mission.');
}
