// Generated missions: what the brain does, and what the person does to it meanwhile.

import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { z } from 'zod';
import { call, plan, scriptedBrain } from '../../../kernel/testing/scripted-brain';
import { defineTool } from '../../tool';

export const FILES = { 'a.txt': 'one\n', 'b.txt': 'two\n', 'old/c.txt': 'three\n' };

/** Gives the steps beside it time to replace what it has read. */
export const slowRead = defineTool({
  name: 'read_file',
  description: 'Reads slowly.',
  parameters: z.object({ path: z.string() }),
  async run({ path }, { files }) {
    const text = new TextDecoder().decode(await files.read(path));
    await sleep(8);
    return { text, summary: path };
  },
});

const path = fc.constantFrom('a.txt', 'b.txt', 'old/c.txt', 'new/d.txt', 'old');
const toolCall = fc.oneof(
  fc.tuple(path, fc.nat(3)).map(([path, n]) => call('write_file', { path, content: `${n}\n` })),
  path.map((path) => call('read_file', { path })),
  path.map((path) => call('delete', { path })),
  fc.tuple(path, path).map(([from, to]) => call('move', { from, to })),
  fc.constantFrom(
    call('no_such_tool'),
    call('ask_user', { question: 'Which one?' }),
    call('report_failure', { reason: 'It cannot be done.' }),
  ),
);

const ACTIONS = ['note', 'pause', 'retry', 'skip', 'undo call', 'redo', 'stop', 'undo'] as const;
export type Action = (typeof ACTIONS)[number];

const turn = fc.record({
  calls: fc.array(toolCall, { minLength: 1, maxLength: 2 }),
  /** What the person does to this step while its brain thinks. It lands on any machine, however slow. */
  meanwhile: fc.option(fc.constantFrom(...ACTIONS.slice(0, 4)), { freq: 2 }),
});
const step = fc.record({
  turns: fc.array(turn, { maxLength: 3 }),
  needs: fc.uniqueArray(fc.nat(3), { maxLength: 2 }),
});

/** These race the agents. */
const action = fc.record({
  kind: fc.constantFrom(...ACTIONS),
  /** It comes this many events after the one before. */
  after: fc.integer({ min: 5, max: 40 }),
  pick: fc.nat(9),
});

export const scenarios = fc.record({
  tier: fc.constantFrom('observe', 'touch', 'control', 'autonomous'),
  before: fc.array(toolCall, { maxLength: 1 }),
  steps: fc.array(step, { minLength: 1, maxLength: 4 }),
  editsPlan: fc.boolean(),
  decisions: fc.array(fc.constantFrom('approve', 'approve', 'approve', 'reject', 'revise')),
  actions: fc.array(action, { maxLength: 4 }),
});
export type Scenario = typeof scenarios extends fc.Arbitrary<infer Value> ? Value : never;

export function brainOf(
  { before, steps }: Scenario,
  interject: (kind: Action, step: number) => Promise<unknown>,
) {
  const planned = steps.map(({ needs }, index) => ({
    id: `s${index}`,
    depends_on: needs.filter((other) => other < index).map((other) => `s${other}`),
  }));
  const scriptOf = ({ turns }: Scenario['steps'][0], step: number) =>
    turns.map(({ calls, meanwhile }) => {
      // Once only, or a retry would never end.
      const pending = meanwhile ? [meanwhile] : [];
      return async () => {
        for (const kind of pending.splice(0)) await interject(kind, step);
        return [{ type: 'text', text: 'Working. ' }, ...calls];
      };
    });
  return scriptedBrain({
    orchestrator: [...before, plan(...planned), 'All done.'],
    ...Object.fromEntries(steps.map((step, n) => [`s${n}`, [...scriptOf(step, n), 'Done.']])),
  });
}
