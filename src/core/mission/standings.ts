// Invariants:
// 1. A step is ready only when each step that it needs is done, or was skipped by the person.
// 2. A skipped step keeps its place in the order: what follows it still waits for what came before it.
// 3. Standings follow from the state alone, so a retry unblocks what the failure had blocked.

import type { Step } from '../schemas/plan';
import { agentOfStep } from './selectors';
import type { MissionState, PlanState } from './state';

/** `blocked`: it needs a step that failed. `waived`: the person skipped it. */
export type Standing = 'early' | 'ready' | 'running' | 'done' | 'failed' | 'blocked' | 'waived';

export function isSettled(standing: Standing | undefined): boolean {
  return standing !== 'early' && standing !== 'ready' && standing !== 'running';
}

/** By step id. */
export function standingsOf(
  state: MissionState,
  { call, plan, waived }: PlanState,
): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  const standingOf = ({ id, depends_on }: Step): Standing => {
    const needs = depends_on.map((needed) => standings.get(needed));
    const isEarly = !needs.every(isSettled);
    if (waived.includes(id)) return isEarly ? 'early' : 'waived';
    const agent = agentOfStep(state, call, id);
    if (agent && !agent.retry) return agent.status === 'stopped' ? 'failed' : agent.status;
    if (isEarly) return 'early';
    return needs.includes('failed') || needs.includes('blocked') ? 'blocked' : 'ready';
  };
  for (const step of plan.steps) standings.set(step.id, standingOf(step));
  return standings;
}
