import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { type Room, roomIn } from '../room';
import { directNeeds } from './dependencies';
import { layersOf } from './layers';
import { useZoom, type Zoom } from './zoom';

/** All steps but the last run together, and the last needs them all. */
function zoomOf(count: number, room: Room): Zoom {
  const ids = Array.from({ length: count }, (_, index) => `${index}`);
  const steps = ids.map((id, index) => ({
    id,
    title: `Check the accounts of ${id}`,
    agent: 'Analyst',
    instructions: '',
    depends_on: index === count - 1 ? ids.slice(0, -1) : [],
    produces: [],
  }));
  const zooms: Zoom[] = [];
  function Probe(): null {
    zooms.push(useZoom(layersOf(directNeeds(steps)), steps, room));
    return null;
  }
  renderToStaticMarkup(<Probe />);
  return zooms[0] as Zoom;
}

test.each([
  [310, 'compact'],
  [214, 'chip'],
])('a small plan is whole in a replay’s pane of %i pixels', (height, name) => {
  const room = roomIn({ width: 600, height }, { hasOverview: false, hasSelection: false });
  const { layout } = zoomOf(7, room);
  expect(layout.size.name).toBe(name);
  expect(layout.height).toBeLessThanOrEqual(room.height);
});

test('a selection moves no step, and offers a fit once its details cover some', () => {
  const [before, after] = [false, true].map((hasSelection) =>
    zoomOf(7, roomIn({ width: 670, height: 430 }, { hasOverview: true, hasSelection })),
  );
  expect(after?.layout.nodes).toEqual(before?.layout.nodes);
  expect(before?.fit).toBeNull();
  expect(after?.fit).not.toBeNull();
});

test('a large plan scrolls, with its activity and room for the ends of its titles', () => {
  const room = roomIn({ width: 780, height: 600 }, { hasOverview: true, hasSelection: false });
  const { layout } = zoomOf(100, room);
  expect(layout.size.hasActivity).toBe(true);
  expect(layout.nodes.get('0')?.width).toBeGreaterThan(180);
});
