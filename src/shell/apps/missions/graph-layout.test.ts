import { expect, test } from 'vitest';
import { layOutGraph } from './graph-layout';

const step = (id: string, ...depends_on: string[]) => ({
  id,
  title: id,
  agent: 'Analyst',
  instructions: '',
  depends_on,
  produces: [],
});

const diamond = [
  step('report', 'profile', 'left', 'right'),
  step('left', 'profile'),
  step('right', 'profile'),
  step('profile'),
];

test('steps that can run together share a column, in whatever order they are listed', () => {
  expect(Object.fromEntries(layOutGraph(diamond).places)).toEqual({
    profile: { column: 0, row: 0.5 },
    left: { column: 1, row: 0 },
    right: { column: 1, row: 1 },
    report: { column: 2, row: 0.5 },
  });
});

test('a dependency that another implies has no edge', () => {
  expect(
    layOutGraph(diamond)
      .edges.map(({ from, to }) => `${from}>${to}`)
      .sort(),
  ).toEqual(['left>report', 'profile>left', 'profile>right', 'right>report']);
});
