import { expect, test } from 'vitest';
import type { Message } from '../core/brain';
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

test('only a repeat with the same result is told to answer, and earlier turns stay the same', () => {
  const turns = [turn('a', 'Room 7'), turn('b', 'Room 7'), turn('c', 'Room 8')];
  const [first, second, third] = results(turns);
  expect(first).toBe(results(turns.slice(0, 1))[0]);
  expect(second).toMatch(/^You made this call before/);
  expect(third).toMatch(/^Room 8/);
});
