// Lays the calls out as the mission had them: the orchestrator's own, and each plan's by step.

import { isDocument } from '../../brains/recorded/binding';
import type { Move, RecordedCall, RecordedStep } from '../../brains/recorded/recipe';
import type { AgentState, MissionState, PlanState } from '../../core/mission/state';

type StepOf = (call: RecordedCall) => AgentState['step'];

export function movesOf(state: MissionState, calls: RecordedCall[], stepOf: StepOf): Move[] {
  const moves: Move[] = [];
  const placed = new Set<string>();
  for (const call of calls) {
    const plan = state.plans.get(stepOf(call)?.plan ?? '');
    if (!plan) moves.push(call);
    else if (!placed.has(plan.call)) {
      placed.add(plan.call);
      const own = calls.filter((each) => stepOf(each)?.plan === plan.call);
      moves.push(stepsOf(plan, own, stepOf, placed.size));
    }
  }
  return moves;
}

/** Steps with nothing to repeat, such as the review, are left out. */
function stepsOf(
  { plan }: PlanState,
  calls: RecordedCall[],
  stepOf: StepOf,
  number: number,
): RecordedStep[] {
  const idOf = (call: RecordedCall): string => stepOf(call)?.id ?? '';
  const working = new Set(calls.map(idOf));
  const needs = new Map<string, Set<string>>();
  for (const { id, depends_on } of plan.steps) {
    const direct = depends_on.flatMap((other) =>
      working.has(other) ? other : [...(needs.get(other) ?? [])],
    );
    needs.set(id, new Set(direct));
  }
  const follows = (id: string, other: string): boolean => {
    const found = new Set([id]);
    for (const each of found) for (const needed of needs.get(each) ?? []) found.add(needed);
    return found.has(other);
  };
  // A step may have used another's file or figures without saying so, and been lucky in the timing.
  for (const [index, call] of calls.entries()) {
    const isReport = call.name === 'write_file' && call.writes.some(isDocument);
    for (const earlier of calls.slice(0, index)) {
      const isUsed =
        earlier.writes.some((path) => call.reads.includes(path)) || (isReport && earlier.table);
      const [id, other] = [idOf(call), idOf(earlier)];
      if (isUsed && !follows(id, other) && !follows(other, id)) needs.get(id)?.add(other);
    }
  }
  // The brain finds a step by its id, which a second plan may use again.
  const rename = (id: string): string =>
    number === 1 ? id : `plan-${number}-${plan.steps.findIndex((step) => step.id === id) + 1}`;
  return plan.steps
    .filter(({ id }) => working.has(id))
    .map(({ id, title, agent }) => ({
      id: rename(id),
      title,
      agent,
      depends_on: [...(needs.get(id) ?? [])].map(rename),
      calls: calls.filter((call) => idOf(call) === id),
    }));
}
