import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EDGES, GRIP, MIN_SIZE, moveRect, openingRect, placedRect, resizeRect } from './geometry';

const stage = { width: 1000, height: 800 };
const rect = { x: 300, y: 200, width: 500, height: 400 };
const distance = fc.integer({ min: -3000, max: 3000 });

test('no series of drags makes a window too small or takes its title bar out of reach', () => {
  const drag = fc.tuple(fc.constantFrom(null, ...EDGES), distance, distance);
  fc.assert(
    fc.property(fc.array(drag), (drags) => {
      const { x, y, width, height } = drags.reduce(
        (now, [edge, right, down]) =>
          edge ? resizeRect(now, edge, right, down, stage) : moveRect(now, right, down, stage),
        rect,
      );
      expect(width).toBeGreaterThanOrEqual(MIN_SIZE.width);
      expect(height).toBeGreaterThanOrEqual(MIN_SIZE.height);
      expect(Math.min(x + width, stage.width) - Math.max(x, 0)).toBeGreaterThanOrEqual(GRIP.width);
      expect(y).toBeGreaterThanOrEqual(0);
      expect(y).toBeLessThanOrEqual(stage.height - GRIP.height);
    }),
  );
});

test('resizing from the top left corner leaves the opposite corner in place', () => {
  expect(resizeRect(rect, 'nw', -50, 900, stage)).toEqual({
    x: 250,
    y: 400,
    width: 550,
    height: 200,
  });
});

test('an edge that hangs off the stage does not jump when it is grabbed', () => {
  const hanging = { ...rect, x: 800, y: 600 };
  expect(resizeRect(hanging, 'se', 0, 0, stage)).toEqual(hanging);
});

test('a smaller stage pulls a window inside, and the old stage gives its place back', () => {
  const placement = { rect, stage };
  expect(placedRect(placement, { width: 450, height: 500 })).toEqual({
    x: 0,
    y: 100,
    width: 450,
    height: 400,
  });
  expect(placedRect(placement, stage)).toEqual(rect);
});

test('a new window fits a stage that is smaller than the app asks for', () => {
  const small = { width: 500, height: 400 };
  expect(openingRect(stage, { x: 1, y: 1 }, 0, small)).toEqual({
    x: 16,
    y: 16,
    width: 468,
    height: 368,
  });
});
