import { isPending } from '../core/mission/selectors';
import type { AgentState, ApprovalState } from '../core/mission/state';
import type { Subject } from '../core/schemas/approvals';
import { countOf } from '../core/wording';
import { append, entryOf, type Run } from './ports';
import { callsOf } from './transcript';
import { waitFor } from './waiting';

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

/** Gives true at once if the mission may spend more. Otherwise it waits for the person, once for all agents. */
export async function keepWithinBudget(run: Run, agent: string): Promise<boolean> {
  if (!overBudget(run)) return true;
  const { state } = run.journal;
  // The agent that asked may have been retried or skipped, which withdrew its question.
  const latest = (): ApprovalState | undefined =>
    [...state.approvals.values()]
      .filter((approval) => approval.answer || isPending(state, approval))
      .findLast(({ subject }) => subject.kind === 'pause' && subject.cause === 'budget');
  await run.journal.commit(() => {
    const message = overBudget(run);
    const last = latest();
    if (!message || (last && last.answer?.decision !== 'approve')) return { events: [] };
    return {
      events: [
        {
          type: 'approval.request',
          approval: run.newId(),
          agent,
          call: null,
          subject: { kind: 'pause', cause: 'budget', message },
        },
      ],
    };
  });
  const asked = latest();
  if (asked) await waitOut(run, asked.id);
  return false;
}

function overBudget(run: Run): string | null {
  const { usage, budgetFrom } = run.journal.state;
  const { tokens, dollars } = run.settings().budget;
  const used = usage.input + usage.output;
  if (tokens !== null && used - budgetFrom.input - budgetFrom.output >= tokens) {
    return `This mission has used ${countOf(used, 'token')}. Going on allows ${countOf(tokens, 'more token')}.`;
  }
  if (dollars !== null && (usage.dollars ?? 0) - (budgetFrom.dollars ?? 0) >= dollars) {
    return `This mission has cost $${usage.dollars?.toFixed(2)}. Going on allows $${dollars.toFixed(2)} more.`;
  }
  return null;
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
  const { state } = run.journal;
  const current = (): ApprovalState => entryOf(state.approvals, approval);
  await waitFor(run, () => !isPending(state, current()));
  if (current().answer?.decision === 'reject') run.stop('You stopped this mission.');
}
