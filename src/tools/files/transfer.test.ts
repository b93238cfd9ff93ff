import { expect, test } from 'vitest';
import { workspaceWith } from './testing/workspace';

const FILES = { 'a.txt': 'A', 'b.txt': 'B', 'Old/a.txt': 'old' };

test.each([
  ['Documents', 'Documents/a.txt'],
  ['New/', 'New/a.txt'],
  ['New/c.txt', 'New/c.txt'],
])('copy and move to %s give %s', async (to, path) => {
  for (const tool of ['copy', 'move']) {
    const { callTool, text, snapshot } = await workspaceWith(FILES);
    await callTool(tool, { from: 'a.txt', to });
    expect(await text(path)).toBe('A');
    expect('/home/a.txt' in snapshot()).toBe(tool === 'copy');
  }
});

test.each([
  ['copy', { from: 'a.txt', to: 'b.txt' }, 'is taken'],
  ['copy', { from: 'a.txt', to: 'Old' }, 'is taken'],
  ['move', { from: 'a.txt', to: 'Old' }, 'is taken'],
  ['move', { from: 'a.txt', to: 'b.txt/' }, 'b.txt'],
  ['move', { from: 'Old', to: 'Old/Inner' }, 'itself'],
  [
    'move',
    {
      moves: [
        { from: 'a.txt', to: 'New' },
        { from: 'b.txt', to: 'New' },
      ],
    },
    'end "to" with /',
  ],
  ['move', { from: 'a.txt' }, 'Give either'],
  ['move', { from: 'a.txt', to: 'c.txt', moves: [{ from: 'b.txt', to: 'd.txt' }] }, 'Give either'],
])('%s %j is refused and changes nothing', async (tool, args, cause) => {
  const { callTool, snapshot } = await workspaceWith(FILES);
  const before = snapshot();
  expect(await callTool(tool, args)).toMatchObject({
    ok: false,
    text: expect.stringContaining(cause),
  });
  expect(snapshot()).toEqual(before);
});

test('many moves are one change, which one undo takes back', async () => {
  const { callTool, snapshot, text, undoChange } = await workspaceWith(FILES);
  const before = snapshot();
  const moves = [
    { from: 'a.txt', to: 'Text/' },
    { from: 'b.txt', to: 'Text' },
    { from: 'Old/a.txt', to: 'Old' },
  ];
  const reply = await callTool('move', { from: '', to: '', moves });
  expect(reply.text).toContain('Moved 2 items; 1 already in place');
  expect([await text('Text/a.txt'), await text('Text/b.txt')]).toEqual(['A', 'B']);
  await undoChange(reply.change, false);
  expect(snapshot()).toEqual(before);
});
