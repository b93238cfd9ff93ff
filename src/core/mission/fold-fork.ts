// Invariant: after a fork, no consent that was given before it lets anything happen. Refusals stand.

import type { EventOf } from '../schemas/events';
import type { ApprovalState, MissionState, PlanState } from './state';

/** Starts a note that states a fact about a fork. Any other note is in the person's words. */
export const FORK_NOTE_PREFIX = 'From Atrium: ';

export function applyFork(state: MissionState, { fork, at }: EventOf<'mission.fork'>): void {
  state.fork = fork;
  state.started = at;
  state.rerun = null;
  state.hold = null;
  state.grants = [];
  state.budgetFrom = state.usage;
  for (const approval of state.approvals.values()) {
    const isRejectedPause =
      approval.subject.kind === 'pause' && approval.answer?.decision !== 'approve';
    if (approval.answer === null || isRejectedPause) state.approvals.delete(approval.id);
  }
  for (const call of state.calls.values()) {
    if (call.result || call.approval === null) continue;
    if (!stands(state.approvals.get(call.approval)))
      state.calls.set(call.id, { ...call, approval: null });
  }
  for (const plan of state.plans.values()) {
    if (state.calls.get(plan.call)?.result || plan.hasEnded) continue;
    state.plans.set(plan.call, { ...plan, status: statusInFork(plan, fork.replans) });
  }
  for (const agent of state.agents.values()) {
    if (agent.status !== 'running') continue;
    state.agents.set(agent.id, { ...agent, resumedAt: agent.transcript.length });
  }
}

/** A rejected plan would end the fork at once, so it is offered again. */
function stands(approval: ApprovalState | undefined): boolean {
  if (!approval?.answer) return false;
  const { subject, answer } = approval;
  if (subject.kind === 'question') return true;
  return subject.kind === 'plan' ? answer.decision === 'revise' : answer.decision !== 'approve';
}

function statusInFork({ status }: PlanState, replans = false): PlanState['status'] {
  return replans || status === 'revised' ? 'revised' : 'proposed';
}
