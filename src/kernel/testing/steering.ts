import {
  agentOfStep,
  latestPlan,
  pendingApprovals,
  stepProgress,
} from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { fileTools } from '../../tools/files';
import { createHarness, type Harness, type HarnessOptions } from './harness';
import { A_MODEL } from './scripted-brain';

/** A kernel whose scripted brain counts as a model, and whose plans start unasked. */
export async function openWithModel(options: HarnessOptions): Promise<Harness> {
  const harness = await createHarness({ tools: fileTools, ...options });
  await harness.changeSettings({ brain: A_MODEL, tier: 'autonomous' });
  return harness;
}

export function statusesOf(state: MissionState): Record<string, string> {
  const plan = latestPlan(state);
  const steps = plan ? stepProgress(state, plan) : [];
  return Object.fromEntries(steps.map(({ step, status }) => [step.id, status]));
}

export function agentAt(state: MissionState, step: string): string {
  return agentOfStep(state, latestPlan(state)?.call ?? '', step)?.id ?? '';
}

/** Waits for the mission's next request. */
export async function nextRequest(harness: Harness, mission: string) {
  const state = await harness.until(mission, (now) => pendingApprovals(now)[0]);
  return { approval: pendingApprovals(state)[0]?.id ?? '', plan: latestPlan(state)?.plan, state };
}

/** Another mission runs from start to end, so one that could have moved would have. */
export async function letTimePass(harness: Harness): Promise<void> {
  await harness.run('ls ~');
}
