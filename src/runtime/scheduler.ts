// Invariants:
// 1. A step starts as soon as its own dependencies are done and a place is free, and never otherwise.
// 2. A step is done only when its promised files exist.
// 3. A step whose dependency failed is skipped, and the steps that do not need it still run.

import pLimit from 'p-limit';
import type { Task } from '../core/brain';
import { agentOfStep } from '../core/mission/selectors';
import type { AgentState, MissionState, PlanState } from '../core/mission/state';
import { displayPath } from '../core/paths';
import type { Step } from '../core/schemas/plan';
import type { StepReport } from '../core/tool-data';
import { runAgent } from './agent-loop';
import { briefStep, paragraphs } from './briefing';
import { append, entryOf, type Run } from './ports';
import { findStepRole } from './roles';
import { callsOf } from './transcript';

/** More at once mostly meets a provider's rate limit. */
const MAX_PARALLEL_STEPS = 8;

/** One more try mends a slip. A step that fails twice needs another plan. */
const MAX_ATTEMPTS = 2;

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
export async function runSteps(run: Run, { call, plan }: PlanState): Promise<StepReport[]> {
  const inTurn = pLimit(MAX_PARALLEL_STEPS);
  const reports = new Map<string, Promise<StepReport>>();
  const whenReady = async (step: Step): Promise<StepReport> => {
    const inputs = await Promise.all(step.depends_on.map((id) => entryOf(reports, id)));
    const blocker = inputs.find(({ status }) => status !== 'done');
    if (!blocker) return inTurn(() => runStep(run, call, step, inputs));
    const output = `It needs "${blocker.title}", which was not done.`;
    return { id: step.id, title: step.title, status: 'skipped', output, files: [] };
  };
  for (const step of plan.steps) reports.set(step.id, whenReady(step));
  // No step may still be at work when the plan reports, even if another's log write failed.
  await Promise.allSettled(reports.values());
  return Promise.all(reports.values());
}

async function runStep(
  run: Run,
  plan: string,
  step: Step,
  inputs: StepReport[],
): Promise<StepReport> {
  const { state } = run.journal;
  const role = findStepRole(step.agent);
  if (!role) throw new Error(`The role ${step.agent} no longer exists.`);
  const task = taskOf(state, role.name, step, inputs);
  for (;;) {
    const agent = agentOfStep(state, plan, step.id);
    if (!agent || agent.retry) {
      await append(run, {
        type: 'agent.start',
        agent: run.newId(),
        role: role.name,
        step: { plan, id: step.id, attempt: (agent?.step?.attempt ?? 0) + 1 },
        prompt: briefStep(task, agent?.output ?? null),
      });
    } else if (agent.status === 'running') {
      const { gaveUp, text } = await runAgent(run, { agent: agent.id, role, task, extraTools: [] });
      const finished = entryOf(state.agents, agent.id);
      const fault = gaveUp ? null : faultOf(run, step, finished);
      await append(run, {
        type: 'agent.done',
        agent: agent.id,
        status: gaveUp || fault ? 'failed' : 'done',
        output: fault ? paragraphs(fault, text && `Its agent said: ${text}`) : text,
        retry: fault !== null && mayRetry(state, finished),
      });
    } else {
      const status = agent.status === 'done' ? 'done' : 'failed';
      return {
        id: step.id,
        title: step.title,
        status,
        output: agent.output,
        files: filesOf(state, agent, step),
      };
    }
  }
}

/** Why a step that its agent takes for finished is not. */
function faultOf(run: Run, step: Step, agent: AgentState): string | null {
  const missing = step.produces.filter((path) => !run.branch.nodes.has(path));
  if (missing.length > 0) return `The step did not make ${missing.map(displayPath).join(', ')}.`;
  const calls = callsOf(run.journal.state, agent);
  const allFailed = calls.length > 0 && calls.every(({ result }) => result?.status === 'failed');
  return allFailed
    ? `Every call of the step failed. The last: ${calls.at(-1)?.result?.summary}`
    : null;
}

/** Trying again after a rejection would only ask the person the same thing. */
function mayRetry(state: MissionState, agent: AgentState): boolean {
  const wasRejected = callsOf(state, agent).some(({ result }) => result?.status === 'rejected');
  return !wasRejected && (agent.step?.attempt ?? 0) < MAX_ATTEMPTS;
}

function filesOf(state: MissionState, agent: AgentState, step: Step): string[] {
  const written = callsOf(state, agent)
    .flatMap(({ result }) => result?.changes ?? [])
    .flatMap(({ after }) => (after?.kind === 'file' ? [after.path] : []));
  return [...new Set([...(agent.status === 'done' ? step.produces : []), ...written])];
}
