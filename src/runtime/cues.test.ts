import { expect, test } from 'vitest';
import type { Message } from '../core/brain';
import { createHarness } from '../kernel/testing/harness';
import { call, scriptedBrain } from '../kernel/testing/scripted-brain';
import { withCues } from './cues';

const turn = (id: string, text: string, status: 'ok' | 'failed' = 'ok'): Message[] => [
  { role: 'assistant', text: '', calls: [{ id, name: 'read_file', args: {} }], opaque: null },
  { role: 'tool', call: id, name: 'read_file', status, text },
];
const results = (turns: Message[][]) =>
  withCues(turns, 'Which room?').map(([, result]) => result.text);

test('a result or an error ends with what to do next', () => {
  expect(results([turn('a', 'No such file', 'failed'), turn('b', 'Room 7')])).toEqual([
    expect.stringMatching(/^No such file\n\nThat call failed/),
    expect.stringMatching(/^Room 7\n\nUse this result.*\nTask: Which room\?$/),
  ]);
});

test.each([
  ['a small model that repeats a call that worked', 4096, 'a', true],
  ['a small model that repeats a call that failed', 4096, 'missing', false],
  ['a large model that repeats a call', 100_000, 'a', false],
])('whether %s is asked with no tools', async (_, contextTokens, path, isClosed) => {
  const read = call('read_file', { path });
  const first = ({ tools }) => (tools.length > 0 ? read : 'Seven');
  const script = { orchestrator: [first, read, 'Seven'] };
  const brain = Object.assign(scriptedBrain(script), { contextTokens });
  await (await createHarness({ brain, files: { a: 'Room 7' } })).run('Which room?');
  expect(brain.requests.map(({ tools }) => tools.length === 0)).toEqual([false, false, isClosed]);
  if (isClosed)
    expect(brain.requests[2].messages[0].text).toMatch(
      /^Tool results:\n\nread_file\(\{"path":"a"\}\)\ngave:\n.*Room 7\n\nWhich room\?$/s,
    );
});
