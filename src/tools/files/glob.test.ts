import { expect, test } from 'vitest';
import { workspaceWith } from './testing/workspace';

const LONG = 'a'.repeat(200);
const PATHS = ['top.CSV', 'A/one.csv', 'A/B/two.csv', 'A/é [final].md', 'A/x+(1).png', LONG];
const { callTool } = await workspaceWith(Object.fromEntries(PATHS.map((path) => [path, ''])));

test.each([
  ['*.csv', '~', ['one.csv', 'top.CSV', 'two.csv']],
  ['**/*.csv', '~', ['one.csv', 'top.CSV', 'two.csv']],
  ['./*.csv', '~', ['top.CSV']],
  ['a/*.csv', '~', ['one.csv']],
  ['~/A/**/*.csv', 'A', ['one.csv', 'two.csv']],
  ['B/**', 'A', ['two.csv']],
  ['*.{md,png}', '~', ['x+(1).png', 'é [final].md']],
  ['t?[n-p].*', '~', ['top.CSV', 'two.csv']],
  ['[!t]*.csv', '~', ['one.csv']],
  ['x+(1).*', '~', ['x+(1).png']],
  ['E\u0301 [final].md', '~', ['é [final].md']],
  ['*\\[final\\]*', '~', ['é [final].md']],
  ['*/', 'A', ['B']],
  [`${'*a'.repeat(60)}*b`, '~', []],
])('%s in %s', async (pattern, path, names) => {
  const { data } = await callTool('glob', { pattern, path });
  expect(data.entries.map(({ name }) => name).sort()).toEqual(names);
});

test.each([
  ['*.{md', 'a { with no }'],
  ['../*', 'Set path'],
  ['/A/*', 'Start the pattern with ~/'],
  ['[z-a]', 'not valid'],
])('%s is refused rather than found nowhere', async (pattern, cause) => {
  expect(await callTool('glob', { pattern })).toMatchObject({
    ok: false,
    text: expect.stringContaining(cause),
  });
});
