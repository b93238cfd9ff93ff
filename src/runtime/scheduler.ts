// Invariants:
// 1. A step starts as soon as its own dependencies are done and a place is free, and never otherwise.
// 2. A step is done only when its promised files exist.
// 3. A step whose dependency failed is skipped, and the steps that do not need it still run.

import pLimit from 'p-limit';
import type { Task } from '../core/brain';
import { agentOfStep } from '../core/mission/selectors';
import type { AgentState, MissionState, PlanState } from '../core/mission/state';
import type { Step } from '../core/schemas/plan';
import type { StepReport } from '../core/tool-data';
import { runAgent } from './agent-loop';
import { briefStep, paragraphs } from './briefing';
import { append, entryOf, type Run } from './ports';
import { briefReview, passReview, sendBack } from './review';
import { findStepRole, REVIEWER_ROLE, type Role } from './roles';
import { openBrainFor, roomOf } from './room';
import { filesWritten, judgeStep } from './step-outcome';

/** More at once mostly meets a provider's rate limit. */
const MAX_PARALLEL_STEPS = 8;

export function taskOf(
  state: MissionState,
  role: string,
  step: Step | null,
  inputs: StepReport[],
): Task {
  const { goal, attachments, folder, history } = state;
  return { role, goal, attachments, folder, history, step, inputs };
}

/** The plan's steps must be in dependency order. */
export function runSteps(run: Run, { call, plan }: PlanState): Promise<StepReport[]> {
  return new Schedule(run, call, new Map(plan.steps.map((step) => [step.id, step]))).runAll();
}

class Schedule {
  /** The latest of each step that has ended. A review can replace one. */
  private readonly reports = new Map<string, StepReport>();

  constructor(
    private readonly run: Run,
    private readonly plan: string,
    private readonly steps: ReadonlyMap<string, Step>,
  ) {}

  async runAll(): Promise<StepReport[]> {
    const inTurn = pLimit(MAX_PARALLEL_STEPS);
    const endings = new Map<string, Promise<StepReport>>();
    for (const { id, depends_on } of this.steps.values()) {
      const ready = Promise.all(depends_on.map((needed) => entryOf(endings, needed)));
      endings.set(
        id,
        ready.then(() => inTurn(() => this.settle(id))),
      );
    }
    // No step may still be at work when the plan reports, even if another's log write failed.
    await Promise.allSettled(endings.values());
    await Promise.all(endings.values());
    return [...this.steps.keys()].map((id) => entryOf(this.reports, id));
  }

  /** Brings a step whose dependencies have ended to its own end. */
  private async settle(id: string): Promise<StepReport> {
    const step = entryOf(this.steps, id);
    const inputs = step.depends_on.map((needed) => entryOf(this.reports, needed));
    const blocker = inputs.find(({ status }) => status !== 'done');
    const report: StepReport = blocker
      ? {
          id,
          title: step.title,
          status: 'skipped',
          output: `It needs "${blocker.title}", which was not done.`,
          files: [],
        }
      : reportOf(this.run.journal.state, step, await this.runAttempts(step, inputs));
    this.reports.set(id, report);
    return report;
  }

  /** Gives the agent of the last attempt. */
  private async runAttempts(step: Step, inputs: StepReport[]): Promise<AgentState> {
    const { run, plan } = this;
    const { state } = run.journal;
    const role = findStepRole(step.agent);
    if (!role) throw new Error(`The role ${step.agent} no longer exists.`);
    const task = taskOf(state, role.name, step, inputs);
    const extraTools =
      role === REVIEWER_ROLE ? [passReview, sendBack(plan, step, (id) => this.settle(id))] : [];
    for (;;) {
      const agent = agentOfStep(state, plan, step.id);
      if (!agent || agent.retry) {
        await this.startAttempt(step, role, task, agent);
      } else if (agent.status === 'running') {
        const word = await runAgent(run, { agent: agent.id, role, task, extraTools });
        await append(run, await judgeStep(run, step, entryOf(state.agents, agent.id), word));
      } else {
        return agent;
      }
    }
  }

  private async startAttempt(
    step: Step,
    role: Role,
    task: Task,
    last: AgentState | undefined,
  ): Promise<void> {
    const { run, plan } = this;
    const { reopened } = entryOf(run.journal.state.plans, plan);
    const room = roomOf(await openBrainFor(run, role.name));
    const why = paragraphs(
      reopened?.steps.includes(step.id)
        ? `This is being done again, because the Reviewer found a fault in step "${reopened.steps[0]}": ${reopened.problem}`
        : null,
      last?.status === 'failed' ? `An earlier attempt failed. ${last.output}` : null,
    );
    const review = role === REVIEWER_ROLE ? await briefReview(run, plan, step, room) : null;
    await append(run, {
      type: 'agent.start',
      agent: run.newId(),
      role: role.name,
      step: { plan, id: step.id, attempt: (last?.step?.attempt ?? 0) + 1 },
      prompt: paragraphs(briefStep(task, why, room), review),
    });
  }
}

function reportOf(
  state: MissionState,
  { id, title, produces }: Step,
  agent: AgentState,
): StepReport {
  const isDone = agent.status === 'done';
  const files = [...new Set([...(isDone ? produces : []), ...filesWritten(state, agent)])];
  return { id, title, status: isDone ? 'done' : 'failed', output: agent.output, files };
}
