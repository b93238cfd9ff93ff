import { expect, test } from 'vitest';
import { workspaceWith } from './testing/workspace';

const FILES = { 'A/one.txt': 'one', 'A/B/two.txt': 'three' };

test('list_dir gives paths that other tools take', async () => {
  const { text, data } = await (await workspaceWith(FILES)).callTool('list_dir', { path: 'A' });
  expect(text).toBe('~/A has 2 items\n~/A/B/\n~/A/one.txt  (3 bytes)');
  expect(data.entries[1]).toEqual({
    path: '/home/A/one.txt',
    name: 'one.txt',
    kind: 'file',
    size: 3,
  });
});

test('a long listing says that it was cut, and scripts still get all of it', async () => {
  const { addFiles, callTool } = await workspaceWith({});
  const names = Array.from({ length: 300 }, (_, index) => `${'n'.repeat(100)}${index}`);
  await addFiles(names.map((name) => ({ path: `A/${name}`, bytes: new Uint8Array() })));
  const { text, data } = await callTool('list_dir', { path: 'A' });
  const [heading, note, ...rows] = text.split('\n');
  expect(heading).toBe('~/A has 300 items');
  expect(note).toContain(`Only the first ${rows.length} are shown`);
  expect(data.entries).toHaveLength(300);
});

test('file_info of a folder counts all that is below it', async () => {
  const { data } = await (await workspaceWith(FILES)).callTool('file_info', { path: 'A' });
  expect(data).toMatchObject({ path: '/home/A', kind: 'folder', size: 8, files: 2 });
});
