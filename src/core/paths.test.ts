import { expect, test } from 'vitest';
import { fileLink, parseLink } from './links';
import { resolvePath } from './paths';

test.each([
  ['~', '/home'],
  ['', '/home'],
  ['a//b/./../c/', '/home/a/c'],
  ['~/a', '/home/a'],
  ['~draft.txt', '/home/~draft.txt'],
  ['cafe\u0301', '/home/café'],
])('%j resolves to %s', (input, path) => expect(resolvePath(input)).toBe(path));

test.each(['..', '/', '/homely', '~/../etc', 'a\nb', 'x'.repeat(256)])('%j is refused', (input) =>
  expect(() => resolvePath(input)).toThrow(),
);

test('any path survives a Markdown link', () => {
  const path = '/home/a (1) [x] 100% 🌧.csv';
  expect(fileLink(path)).not.toMatch(/[\s()[\]]/);
  expect(parseLink(fileLink(path))).toEqual({ kind: 'file', path });
});
