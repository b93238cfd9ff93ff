import { expect, test } from 'vitest';
import { likeliestPath } from './likeliest-path';

const PATHS = ['/home', '/home/a.txt', '/home/Documents', '/home/Documents/a.txt', '/home/b.txt'];

test.each([
  ['/home/A.TXT', '/home/a.txt'],
  ['/home/~/b.txt', '/home/b.txt'],
  ['/home/user/Documents/a.txt', '/home/Documents/a.txt'],
  ['/home/Documents/c.txt', undefined],
  ['/home/b.txt', undefined],
])('for %s it suggests %s', (missing, meant) => {
  expect(likeliestPath(missing, PATHS)).toBe(meant);
});
