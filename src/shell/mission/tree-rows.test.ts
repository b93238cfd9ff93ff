import { expect, test } from 'vitest';
import { nameOf } from '../../core/paths';
import { treeRows } from './tree-rows';

const file = (path: string) => ({ path, name: nameOf(path), kind: 'file' as const, size: 1 });

test('files that a search found appear under their folders, each once', () => {
  const found = ['/home/a/b/one.csv', '/home/a b.csv', '/home/a/two.csv'].map(file);
  expect(treeRows('/home', found).map(({ name, depth }) => `${depth} ${name}`)).toEqual([
    '0 a b.csv',
    '0 a',
    '1 two.csv',
    '1 b',
    '2 one.csv',
  ]);
});
