import { setTimeout as sleep } from 'node:timers/promises';
import type { Harness } from '../../../kernel/testing/harness';
import { A_MODEL } from '../../../kernel/testing/scripted-brain';
import { Refusal } from '../../errors';
import { agentOfStep, appliedResults, latestPlan, pendingApprovals } from '../../mission/selectors';
import type { Action, Scenario } from './scenarios';

/** Several times what the largest scenario asks. */
const MAX_ANSWERS = 200;

/** The mission moves on while the person acts, so the kernel may turn a request down. */
function unlessRefused(work: Promise<unknown>): Promise<unknown> {
  return work.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

/** Plays the person's part of a scenario. */
export class Person {
  private id!: Promise<string>;
  private harness!: Harness;
  private readonly doings: Promise<unknown>[] = [];

  constructor(private readonly scenario: Scenario) {}

  /** Runs the mission to its end and through the last action. Gives its id. */
  async play(harness: Harness): Promise<string> {
    this.harness = harness;
    await harness.useBrain(A_MODEL);
    await harness.setTier(this.scenario.tier);
    this.id = harness.startMission('Work on the files', []);
    await Promise.all([this.answerAll(), this.steer()]);
    await Promise.all(this.doings);
    return this.id;
  }

  /** `pick` chooses the step or the call. */
  act = (kind: Action, pick: number): Promise<unknown> => {
    const doing = unlessRefused(this.request(kind, pick));
    this.doings.push(doing);
    return doing;
  };

  private async request(kind: Action, pick: number): Promise<unknown> {
    const { harness } = this;
    const id = await this.id;
    const state = await harness.until(id, () => true);
    const step = `s${pick % this.scenario.steps.length}`;
    const agent = agentOfStep(state, latestPlan(state)?.call ?? '', step)?.id ?? 'orchestrator';
    const results = appliedResults(state);
    const change = kind === 'redo' ? state.undos.at(-1) : results[pick % results.length];
    if (kind === 'note') return harness.sendNote(id, agent, 'Mind the units.');
    if (kind === 'retry') return harness.retryStep(id, step);
    if (kind === 'skip') return harness.skipStep(id, step);
    if (kind === 'stop') return harness.stopMission(id);
    if (kind === 'undo') return harness.undoMission(id, true);
    if (kind !== 'pause') return change && harness.undoChange(change, true);
    await harness.pauseMission(id);
    await sleep(pick);
    return harness.resumeMission(id);
  }

  private async steer(): Promise<void> {
    let seq = 0;
    for (const { kind, after, pick } of this.scenario.actions) {
      const isDue = (now) => now.seq >= seq + after || now.status !== 'running';
      ({ seq } = await this.harness.until(await this.id, isDue));
      await this.act(kind, pick);
    }
  }

  private async answerAll(): Promise<void> {
    const { harness, scenario } = this;
    const id = await this.id;
    for (let turn = 0; turn < MAX_ANSWERS; turn++) {
      const isDue = (now) => now.status !== 'running' || pendingApprovals(now)[0];
      const state = await harness.until(id, isDue);
      const [approval] = pendingApprovals(state);
      if (!approval) return;
      const decision = scenario.decisions[turn] ?? 'approve';
      const proposed = scenario.editsPlan && state.plans.get(approval.call)?.plan;
      const answer = { decision, text: 'The first.', allowLike: turn % 3 === 2 };
      const steps = proposed?.steps?.map((step) => ({ ...step, instructions: 'Take care.' }));
      await unlessRefused(
        steps
          ? harness.approveEditedPlan(id, approval.id, { ...proposed, steps })
          : harness.answerApproval(id, approval.id, answer),
      );
    }
    throw new Error('The mission asks without end, or its answers are refused.');
  }
}
