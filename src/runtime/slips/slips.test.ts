import { expect, test } from 'vitest';
import { createHarness } from '../../kernel/testing/harness';
import { call, scriptedBrain } from '../../kernel/testing/scripted-brain';
import { withoutSlips } from '.';

const PATHS = [
  'Documents',
  'Documents/lease.txt',
  'Documents/twin.csv',
  'twin.csv',
  'My Sales.csv',
  'costs.csv',
  'costs.json',
];

const NODES = new Map(
  PATHS.map((name) => {
    const path = `/home/${name}`;
    return [path, { path, kind: name.includes('.') ? 'file' : 'folder' }];
  }),
);

const mend = (name, args, goal = 'Go') => withoutSlips({ name, args }, goal, NODES);

test('only arguments that name files are mended', () => {
  const args = { tables: { a: '/path/to/a.csv' }, to: '/home/user', content: '/home/user/a' };
  expect(mend('any', args)).toEqual({
    tables: { a: '/home/a.csv' },
    to: '/home',
    content: '/home/user/a',
  });
});

test.each([
  ['read_file', '/home/data/lease.txt', '/home/Documents/lease.txt'],
  ['read_file', 'data/lease.txt', '/home/Documents/lease.txt'],
  ['read_file', 'Documents/costs.csv', '/home/costs.csv'],
  ['read_file', 'documents/costs.csv', '/home/costs.csv'],
  ['read_file', 'documents/twin.csv', '/home/Documents/twin.csv'],
  ['read_file', './lease.txt', '/home/Documents/lease.txt'],
  ['delete', '/home/documents/lease.txt', '/home/Documents/lease.txt'],
  ['write_file', '~/documents/new.txt', '/home/Documents/new.txt'],
])('%s of %s means %s', (tool, path, meant) => {
  expect(mend(tool, { path })).toEqual({ path: meant });
});

test.each([
  ['a file that it would change', 'delete', 'data/lease.txt', 'Go'],
  ['a new folder', 'write_file', 'data/lease.txt', 'Go'],
  ['a name that two files have', 'read_file', 'data/twin.csv', 'Go'],
  ['a file that exists', 'read_file', 'Documents/twin.csv', 'Go'],
  ['a new file in a real folder', 'write_file', 'Documents/costs.csv', 'Go'],
  ['Home itself', 'list_dir', '~', 'Go'],
  ['a folder in the goal', 'read_file', 'old/lease.txt', 'Read the lease in old'],
  ['a spelling in the goal', 'write_file', 'documents/a.txt', 'Write documents/a.txt'],
])('a path is not guessed for %s', (_, tool, path, goal) => {
  expect(mend(tool, { path }, goal)).toEqual({ path });
});

test.each(["'My Sales.csv'", '"my sales"', 'my_sales', '/home/data/my-sales.csv'])(
  'FROM %s declares its table',
  (source) => {
    const sql = (table) => `SELECT extract(year FROM day), 'from my_sales ' FROM ${table};`;
    expect(mend('query_table', { sql: sql(source), save_as: 'a.csv' })).toEqual({
      sql: sql('"my_sales"'),
      tables: { my_sales: '/home/My Sales.csv' },
      save_as: 'a.csv',
    });
  },
);

test.each([
  { sql: 'FROM twin.csv' },
  { sql: 'FROM costs' },
  { sql: 'FROM my_sales', tables: { my_sales: 'costs.csv' } },
])('$sql is left to the tool', (args) => {
  expect(mend('query_table', args)).toEqual(args);
});

test('two files of one stem do not become one table', () => {
  expect(mend('query_table', { sql: 'FROM costs.csv JOIN costs.json' })).toEqual({
    sql: 'FROM "costs" JOIN costs.json',
    tables: { costs: '/home/costs.csv' },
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
