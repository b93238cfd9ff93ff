import { pendingApprovals, stepProgress } from '../../../../core/mission/selectors';
import { type MissionState, stepKey } from '../../../../core/mission/state';
import type { Status } from '../../../mission/status';
import type { Selection } from '../selection';
import type { Attempt } from './spans';

/** The orchestrator, or a step that has begun. */
export interface Row {
  key: string;
  title: string;
  status: Status;
  selection: Selection;
  attempts: Attempt[];
}

export function statusOfOrchestrator(mission: MissionState): Status {
  if (mission.status !== 'running') return mission.status;
  const isAsking = pendingApprovals(mission).some(({ agent }) => !mission.agents.get(agent)?.step);
  return isAsking ? 'waiting' : (mission.hold ?? 'running');
}

/** In the order in which they began, over all plans. */
export function rowsOf(mission: MissionState, attempts: readonly Attempt[]): Row[] {
  const steps = new Map(
    [...mission.plans.values()].flatMap((plan, index) =>
      stepProgress(mission, plan).map(({ step, status }) => {
        const title = mission.plans.size > 1 ? `${step.title} (plan ${index + 1})` : step.title;
        const selection = { plan: plan.call, step: step.id };
        return [stepKey(plan.call, step.id), { title, status, selection }] as const;
      }),
    ),
  );
  const rows = new Map<string, Row>();
  for (const attempt of attempts) {
    const { step, role } = attempt.agent;
    const key = step ? stepKey(step.plan, step.id) : '';
    const facts = step
      ? steps.get(key)
      : { title: role, status: statusOfOrchestrator(mission), selection: 'orchestrator' as const };
    if (facts)
      rows.set(key, { key, ...facts, attempts: [...(rows.get(key)?.attempts ?? []), attempt] });
  }
  return [...rows.values()];
}
