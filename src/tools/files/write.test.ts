import { expect, test } from 'vitest';
import { workspaceWith } from './testing/workspace';

test('write_file says whether it created or replaced', async () => {
  const { callTool, text } = await workspaceWith({});
  const write = async (content) =>
    (await callTool('write_file', { path: 'New/é.md', content })).text;
  expect(await write('one')).toBe('Created ~/New/é.md (3 bytes)');
  expect(await write('😀')).toBe('Replaced ~/New/é.md (4 bytes)');
  expect(await text('New/é.md')).toBe('😀');
});

test('a folder is made once, and deleted with its contents', async () => {
  const { callTool, snapshot, write } = await workspaceWith({});
  const before = snapshot();
  await callTool('make_dir', { path: 'A/B' });
  expect(await callTool('make_dir', { path: 'A/B' })).toMatchObject({ ok: true, change: null });
  await write('A/B/c.txt', 'c');
  expect((await callTool('delete', { path: 'A' })).text).toBe('Deleted ~/A with 1 file');
  expect(snapshot()).toEqual(before);
});

test.each([
  ['write_file', { path: 'totals.xlsx', content: 'a,b' }, 'query_table'],
  ['write_file', { path: 'New/', content: '' }, 'names a folder'],
  ['write_file', { path: '../a.txt', content: '' }, 'outside the workspace'],
  ['make_dir', { path: 'a.txt' }, 'a.txt'],
  ['delete', { path: '*.txt' }, 'does not exist'],
  ['delete', { path: '' }, 'Home'],
])('%s %j is refused', async (tool, args, cause) => {
  const { callTool } = await workspaceWith({ 'a.txt': 'A' });
  expect(await callTool(tool, args)).toMatchObject({
    ok: false,
    change: null,
    text: expect.stringContaining(cause),
  });
});
