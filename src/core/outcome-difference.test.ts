import { expect, test } from 'vitest';
import { differenceBetween } from './outcome-difference';

const file = (id, path, hash) => ({ id, path, hash, kind: 'file', size: 1, modified: 0 });
const made = (...args) => ({ before: null, after: file(...args) });
const data = file('d', 'data', 'old');

test('files are paired by id, and then by path', () => {
  const left = [
    made('1', 'report', 'a'),
    made('2', 'alike', 'x'),
    made('3', 'extra', 'x'),
    { before: data, after: { ...data, path: 'moved' } },
  ];
  const right = [made('4', 'report', 'b'), made('5', 'alike', 'x'), made('6', 'new', 'x')];
  const shown = differenceBetween(left, right).map(({ before, after }) =>
    [before, after].map((node) => node && `${node.path} ${node.hash}`),
  );
  expect(shown).toEqual([
    ['moved old', 'data old'],
    ['report a', 'report b'],
    [null, 'new x'],
    ['extra x', null],
  ]);
});
