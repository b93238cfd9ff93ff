// Made-up streams of any length, in the shapes that strain a replay. Their hashes are not a chain.

import type { AtriumEvent, EventBody } from '../../schemas/events';

const HASH = '0'.repeat(64);

export const START: EventBody = {
  type: 'mission.start',
  mission: 'm',
  goal: 'A long job',
  attachments: [],
  conversation: 'c',
  history: [],
  brain: { id: 'simulated' },
  branch: 'main',
  folder: '/home/Missions/Long',
};

export function stamp(body: EventBody, seq: number, at = seq * 20): AtriumEvent {
  const stream = 'mission:m';
  return { ...body, v: 1, stream, seq, at, actor: 'agent', revision: 0, prev: null, hash: HASH };
}

function startAgent(agent: string, step: string | null = null): EventBody {
  const place = step === null ? null : { plan: 'plan', id: step, attempt: 1 };
  return {
    type: 'agent.start',
    agent,
    role: step ? 'Coder' : 'Orchestrator',
    step: place,
    prompt: 'Work',
  };
}

function turn(agent: string, calls: string[]): EventBody {
  const usage = { input: 10, output: 5 };
  return { type: 'agent.turn', agent, text: 'Next', calls, usage, opaque: null };
}

function token(agent: string): EventBody {
  return { type: 'token', agent, text: 'word ', restart: false };
}

function* callTool(agent: string, call: string, name = 'write_file'): Generator<EventBody> {
  yield turn(agent, [call]);
  yield { type: 'tool.call', call, agent, name, args: {}, brainId: null };
}

function* writeFile(agent: string, call: string): Generator<EventBody> {
  yield* callTool(agent, call);
  const path = `/home/${call}.txt`;
  const after = { id: call, path, kind: 'file' as const, hash: HASH, size: 1, modified: 0 };
  const changes = [{ before: null, after }];
  yield {
    type: 'tool.result',
    call,
    status: 'ok',
    summary: path,
    output: HASH,
    reads: [],
    changes,
  };
}

function* mostlyTokens(): Generator<EventBody> {
  for (let count = 1; ; count++)
    yield count % 500 ? token('orchestrator') : turn('orchestrator', []);
}

function* wideAndBusy(): Generator<EventBody> {
  const steps = Array.from({ length: 1000 }, (_, index) => ({
    id: `s${index}`,
    title: `Step ${index}`,
    agent: 'Coder',
    instructions: '',
    depends_on: index < 8 ? [] : [`s${index - 8}`],
    produces: [],
  }));
  yield* callTool('orchestrator', 'plan', 'submit_plan');
  yield { type: 'plan.submit', call: 'plan', plan: { summary: '', steps } };
  yield { type: 'plan.start', call: 'plan' };
  for (const { id } of steps) {
    yield startAgent(id, id);
    for (let call = 0; call < 20; call++) yield* writeFile(id, `${id}-${call}`);
    for (let word = 0; word < 37; word++) yield token(id);
    yield { type: 'agent.done', agent: id, status: 'done', output: 'Done', retry: false };
  }
  yield* mostlyTokens();
}

function* oneLongTranscript(): Generator<EventBody> {
  for (;;) yield turn('orchestrator', []);
}

function* callsThenUndos(length: number): Generator<EventBody> {
  const calls = Math.floor((length - 200) / 3);
  for (let call = 0; call < calls; call++) yield* writeFile('orchestrator', `c${call}`);
  for (let call = 0; ; call++) yield { type: 'undo', targets: [5 + 3 * call], changes: [] };
}

export const SHAPES = {
  'mostly tokens': mostlyTokens,
  '1,000 steps with 20,000 calls': wideAndBusy,
  'one transcript of turns alone': oneLongTranscript,
  'one agent’s calls, then 200 undos': callsThenUndos,
};

export type Shape = keyof typeof SHAPES;

export function makeLog(shape: Shape, length: number): AtriumEvent[] {
  const events = [stamp(START, 1), stamp(startAgent('orchestrator'), 2)];
  for (const body of SHAPES[shape](length)) {
    if (events.length >= length) break;
    events.push(stamp(body, events.length + 1));
  }
  return events;
}
