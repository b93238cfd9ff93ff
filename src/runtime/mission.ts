// Invariants:
// 1. Nothing but the closing commit lands after a stop, whatever tools and brains are still doing.
// 2. The closing commit gives each open call its result and each running agent its end.
// 3. A mission whose last plan to run has an unfinished step is not done.

import { raceAbort } from '../core/abort';
import type { Branch } from '../core/branch';
import { messageOf } from '../core/errors';
import { netChanges, stepProgress } from '../core/mission/selectors';
import { type MissionState, ORCHESTRATOR } from '../core/mission/state';
import type { EventBody, Outcome } from '../core/schemas/events';
import { type FinalWord, runAgent } from './agent-loop';
import { briefOrchestrator, paragraphs } from './briefing';
import { packOutput, resultEntry } from './invoke';
import { append, type Journal, type Run, type RuntimePorts } from './ports';
import { ORCHESTRATOR_ROLE } from './roles';
import { taskOf } from './scheduler';
import { submitPlan } from './submit-plan';

interface Ending {
  status: Outcome;
  answer: string;
}

export interface MissionRun {
  /** Resolves once the mission's end is stored. */
  stop(): Promise<void>;
}

/** Starts a mission, or goes on with one, from whatever its journal holds. */
export function runMission(ports: RuntimePorts, journal: Journal, branch: Branch): MissionRun {
  const controller = new AbortController();
  const { signal } = controller;
  if (journal.state.status !== 'running') controller.abort(new Error('The mission is over.'));
  const run: Run = {
    ...ports,
    branch,
    signal,
    journal: {
      state: journal.state,
      watch: (listener) => journal.watch(listener),
      commit: (prepare) =>
        journal.commit(() => {
          signal.throwIfAborted();
          return prepare();
        }),
    },
    stop(answer): never {
      controller.abort(new Error(answer));
      throw signal.reason;
    },
  };
  const ending = raceAbort(orchestrate(run), signal).catch((error: unknown): Ending => {
    const status = signal.aborted ? 'stopped' : 'failed';
    controller.abort(error);
    return { status, answer: ports.redactor.text(messageOf(error)) };
  });
  const end = async (): Promise<void> => close(ports, journal, await ending);
  // If storage refuses the end, it reports that itself. The mission then still counts as running, and a stop or a reload tries again.
  end().catch(() => {});
  return {
    stop(): Promise<void> {
      controller.abort(new Error('You stopped this mission.'));
      return end();
    },
  };
}

async function orchestrate(run: Run): Promise<Ending> {
  run.signal.throwIfAborted();
  const { state } = run.journal;
  const role = ORCHESTRATOR_ROLE;
  const task = taskOf(state, role.name, null, []);
  if (!state.agents.has(ORCHESTRATOR)) {
    const prompt = run.redactor.text(
      briefOrchestrator(task, run.branch.nodes.values(), run.clock.now()),
    );
    await append(run, {
      type: 'agent.start',
      agent: ORCHESTRATOR,
      role: role.name,
      step: null,
      prompt,
    });
  }
  return judge(
    state,
    await runAgent(run, { agent: ORCHESTRATOR, role, task, extraTools: [submitPlan] }),
  );
}

function judge(state: MissionState, { gaveUp, text }: FinalWord): Ending {
  if (gaveUp) return { status: 'failed', answer: text };
  const plan = [...state.plans.values()].findLast(({ status }) => status === 'approved');
  const steps = plan ? stepProgress(state, plan) : [];
  const unfinished = steps
    .filter(({ status }) => status !== 'done')
    .map(({ step }) => `“${step.title}”`);
  if (unfinished.length > 0) {
    return { status: 'failed', answer: paragraphs(`Not done: ${unfinished.join(', ')}.`, text) };
  }
  const answer = text || steps.at(-1)?.agent?.output;
  return answer
    ? { status: 'done', answer }
    : { status: 'failed', answer: 'The model gave an empty answer.' };
}

async function close(
  ports: RuntimePorts,
  journal: Journal,
  { status, answer }: Ending,
): Promise<void> {
  const cutShort = await packOutput(ports, {
    text: 'The mission ended before this call finished.',
    summary: 'Stopped',
  });
  await journal.commit(() => {
    const { state } = journal;
    if (state.status !== 'running') return { events: [] };
    const results = [...state.calls.values()]
      .filter(({ result }) => result === null)
      .flatMap(({ id }) => resultEntry(id, 'stopped', cutShort).events);
    const agents = [...state.agents.values()]
      .filter((agent) => agent.status === 'running')
      .map(({ id: agent }): EventBody => {
        const end =
          agent === ORCHESTRATOR
            ? { status, output: answer }
            : { status: 'stopped' as const, output: '' };
        return { type: 'agent.done', agent, retry: false, ...end };
      });
    const files = netChanges(state).flatMap(({ after }) =>
      after?.kind === 'file' ? [after.path] : [],
    );
    const events: EventBody[] = [
      ...results,
      ...agents,
      { type: 'mission.done', status, answer, files },
    ];
    return results.length > 0 ? { events, blobs: cutShort.blobs } : { events };
  });
}
