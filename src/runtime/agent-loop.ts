// Invariants:
// 1. What an agent does next depends only on the journal, so resuming is the same code as running.
// 2. The brain is asked only when each call so far has its result.
// 3. A turn's calls run in the order in which they were given.

import type { Task } from '../core/brain';
import type { CallState } from '../core/mission/state';
import type { Tool } from '../core/tool';
import { type AgentTool, askUser, reportFailure } from './agent-tools';
import { complete } from './completion';
import { runGatedCall } from './gated-call';
import { failureOf, packOutput, parseArguments, resultEntry, specOf, unknownTool } from './invoke';
import { limitReached, pause, rejoinPause } from './pauses';
import { entryOf, type Run } from './ports';
import { type Role, systemPrompt } from './roles';
import { Conversation, callsOf, outputOf } from './transcript';

export interface Assignment {
  /** An agent whose `agent.start` is committed. */
  agent: string;
  role: Role;
  task: Task;
  extraTools: AgentTool[];
}

export interface FinalWord {
  gaveUp: boolean;
  text: string;
}

interface Toolbox {
  gated: Map<string, Tool>;
  steering: Map<string, AgentTool>;
}

/** Runs an agent until it gives its final word. Rejects only on a stop, or when the log cannot be written. */
export async function runAgent(run: Run, assignment: Assignment): Promise<FinalWord> {
  const { agent: id, role, task } = assignment;
  const { state } = run.journal;
  const toolbox = toolboxOf(run, assignment);
  const tools = [...toolbox.gated.values(), ...toolbox.steering.values()].map(specOf);
  const system = systemPrompt(role);
  const conversation = new Conversation(run, task, entryOf(state.agents, id).prompt);
  await rejoinPause(run, id);
  for (;;) {
    const agent = entryOf(state.agents, id);
    const last = agent.transcript.at(-1);
    if (last?.kind === 'turn' && last.calls.length === 0)
      return { gaveUp: false, text: last.text.trim() };
    const calls = callsOf(state, agent, -1);
    const open = calls.find(({ result }) => result === null);
    const surrender = calls.find(
      ({ name, result }) => name === reportFailure.name && result?.status === 'ok',
    );
    if (open) {
      await runCall(run, open, toolbox);
      continue;
    }
    if (surrender) return { gaveUp: true, text: (await outputOf(run, surrender)).text };
    const limit = limitReached(run, agent);
    if (limit) {
      await pause(run, id, limit);
      continue;
    }
    const messages = await conversation.upTo(agent);
    const failure = await complete(run, agent, { system, messages, tools, task });
    if (failure) await pause(run, id, { kind: 'pause', cause: 'brain', message: failure.error });
  }
}

function toolboxOf(run: Run, { role, extraTools }: Assignment): Toolbox {
  const gated = [...run.tools].filter(
    ([name]) => role.tools === 'all' || role.tools.includes(name),
  );
  const steering = [...extraTools, askUser, reportFailure];
  return { gated: new Map(gated), steering: new Map(steering.map((tool) => [tool.name, tool])) };
}

async function runCall(run: Run, call: CallState, { gated, steering }: Toolbox): Promise<void> {
  try {
    const tool = gated.get(call.name);
    if (tool) return await runGatedCall(run, call, tool);
    const own = steering.get(call.name);
    if (!own) throw unknownTool(call.name, [...gated.keys(), ...steering.keys()]);
    const output = await own.run(parseArguments(own.name, own.parameters, call.args), run, call);
    const packed = await packOutput(run, output);
    await run.journal.commit(() => resultEntry(call.id, output.failed ? 'failed' : 'ok', packed));
  } catch (error) {
    run.signal.throwIfAborted();
    const packed = await packOutput(run, failureOf(error));
    await run.journal.commit(() => resultEntry(call.id, 'failed', packed));
  }
}
