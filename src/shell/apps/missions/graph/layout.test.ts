import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Box } from './box';
import { countCrossings, untangle } from './crossings';
import { ancestryOf, directNeeds } from './dependencies';
import { layersOf, type Unit } from './layers';
import { layOut } from './layout';
import { stepAfterKey } from './neighbours';
import { NODE_SIZES } from './node-sizes';

const step = (id: string, ...depends_on: string[]) => ({
  id,
  title: id,
  agent: 'Analyst',
  instructions: '',
  depends_on,
  produces: [],
});
type Steps = ReturnType<typeof step>[];

const many = (count: number, needs: (index: number) => number[]) =>
  Array.from({ length: count }, (_, index) => step(`${index}`, ...needs(index).map(String)));
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
const [card, , compact] = NODE_SIZES;
const layers = (steps: Steps) => untangle(layersOf(directNeeds(steps)));
const draw = (steps: Steps, size = compact ?? card, width = 780) =>
  layOut(layers(steps), size, width);
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const diamond = [
  step('report', 'profile', 'left', 'right'),
  step('left', 'profile'),
  step('right', 'profile'),
  step('profile'),
];

const plans = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 60, size: 'max' })
  .map((all) => many(all.length, (at) => (at === 0 ? [] : (all[at] ?? []).map((n) => n % at))));

test('steps that can run together share a column, in whatever order they are listed', () => {
  const { profile, left, right, report } = Object.fromEntries(draw(diamond, card).nodes);
  expect(left?.x).toBe(right?.x);
  expect(profile?.x).toBeLessThan(left?.x ?? 0);
  expect(report?.x).toBeGreaterThan(left?.x ?? 0);
  expect(profile?.y).toBe(((left?.y ?? 0) + (right?.y ?? 0)) / 2);
});

test('a dependency that another implies has no edge, and is still an ancestor', () => {
  const needs = directNeeds(diamond);
  expect(needs.get('report')).toEqual(['left', 'right']);
  expect([...ancestryOf(needs, 'left')]).toEqual(['left', 'profile']);
  expect(ancestryOf(needs, 'report').size).toBe(4);
});

test('the edges, followed through lanes and frames, are exactly the direct dependencies', () => {
  const sources = (unit: Unit): string[] =>
    unit.before.flatMap((from) => (from.steps.length > 0 ? from.steps : sources(from)));
  fc.assert(
    fc.property(plans, (steps) => {
      const drawn = layers(steps)
        .flat()
        .flatMap((unit) => unit.steps.map((id) => [id, sources(unit).sort()]));
      const wanted = [...directNeeds(steps)].map(([id, all]) => [id, all.toSorted()]);
      expect(Object.fromEntries(drawn)).toEqual(Object.fromEntries(wanted));
    }),
    { seed: 1 },
  );
});

test('at any size and width, every step is inside the graph and covers no other', () => {
  const widths = fc.integer({ min: 300, max: 1600 });
  fc.assert(
    fc.property(plans, fc.constantFrom(...NODE_SIZES), widths, (steps, size, width) => {
      const { nodes, height, edges } = draw(steps, size, width);
      const boxes = [...nodes.values()];
      const isOutside = (box: Box) =>
        box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height;
      expect(boxes).toHaveLength(steps.length);
      expect(boxes.filter(isOutside)).toEqual([]);
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
      expect(JSON.stringify(edges)).not.toMatch(/NaN|Infinity/);
    }),
    { seed: 1 },
  );
});

test.each([
  ['wide', many(100, (at) => (at === 0 ? [] : at < 99 ? [0] : upTo(99))), 2],
  ['long', many(100, (at) => (at === 0 ? [] : [at - 1])), 99],
  ['layered', many(100, (at) => (at < 10 ? [] : upTo(10).map((n) => at - (at % 10) - 10 + n))), 9],
])('100 steps, %s, wrap into a few screens and fit into one', (_, steps, edges) => {
  expect(draw(steps).edges).toHaveLength(edges);
  expect(draw(steps).height).toBeLessThan(1300);
  expect(NODE_SIZES.some((size) => draw(steps, size).height <= 300)).toBe(true);
});

test('a tree that is listed in a tangle has no crossing', () => {
  const steps = many(30, (at) => (at < 20 ? [] : [(at * 7) % 10, 10 + ((at * 3) % 10)]));
  expect(countCrossings(layersOf(directNeeds(steps)))).toBeGreaterThan(0);
  expect(countCrossings(layers(steps))).toBe(0);
});

test('a cycle, an unknown need and a repeated id, as a file may hold, are still drawn', () => {
  const steps = [step('a', 'b'), step('b', 'a', 'b', 'none'), step('c'), step('c', 'a')];
  expect([...draw(steps).nodes.keys()].sort()).toEqual(['a', 'b', 'c']);
});

test('the largest plans are laid out', () => {
  expect(draw(many(300, upTo)).edges).toHaveLength(299);
  const comb = many(1000, (at) => (at === 0 ? [] : at % 2 ? [0] : [at - 1, at - 2]));
  expect(draw(comb).nodes.size).toBe(1000);
});

test('the arrow keys go to the nearest step that way, and stop at the edge', () => {
  const { nodes } = draw(diamond, card);
  expect(stepAfterKey(nodes, 'left', 'ArrowDown')).toBe('right');
  expect(stepAfterKey(nodes, 'right', 'ArrowRight')).toBe('report');
  expect(stepAfterKey(nodes, 'report', 'ArrowRight')).toBe('report');
  expect(stepAfterKey(nodes, 'report', 'Home')).toBe('profile');
  expect(stepAfterKey(nodes, 'report', 'Tab')).toBeNull();
});
