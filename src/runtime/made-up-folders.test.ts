import { expect, test } from 'vitest';
import { createHarness } from '../kernel/testing/harness';
import { call, scriptedBrain } from '../kernel/testing/scripted-brain';
import { withoutMadeUpFolders } from './made-up-folders';

test('only arguments that name files are mended', () => {
  const args = { tables: { a: '/path/to/a.csv' }, to: '/home/user', content: '/home/user/a' };
  expect(withoutMadeUpFolders(args, 'Go', new Map())).toEqual({
    tables: { a: '/home/a.csv' },
    to: '/home',
    content: '/home/user/a',
  });
});

test.each([
  ['a small model', 4096, 'Go', {}, '/home/a.txt'],
  ['a large model', 100_000, 'Go', {}, '/home/user/a.txt'],
  ['a goal that names the folder', 4096, 'Write ~/user/a.txt', {}, '/home/user/a.txt'],
  ['a folder that exists', 4096, 'Go', { 'user/b.txt': '' }, '/home/user/a.txt'],
])('/home/user with %s', async (_, contextTokens, goal, files, written) => {
  const write = call('write_file', { path: '/home/user/a.txt', content: 'A' });
  const brain = Object.assign(scriptedBrain({ orchestrator: [write, 'Done'] }), { contextTokens });
  const state = await (await createHarness({ brain, files })).run(goal);
  expect(state.files).toEqual([written]);
});
