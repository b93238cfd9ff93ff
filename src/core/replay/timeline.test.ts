import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldMission } from '../mission/fold';
import { withRecentTurns } from './recent-turns';
import { makeLog, SHAPES, type Shape, START, stamp } from './testing/logs';
import { Timeline } from './timeline';

const LENGTH = 3500;

test.each(Object.keys(SHAPES) as Shape[])(
  'seeks across snapshots, in any order and while the log grows: %s',
  (shape) => {
    const events = makeLog(shape, LENGTH);
    const timeline = new Timeline();
    const seen = [];
    for (let start = 0; start < LENGTH; start += 875) {
      timeline.append(events.slice(start, start + 875));
      seen.push([timeline.length, timeline.latest()], [start + 400, timeline.stateAt(start + 400)]);
    }
    for (const seq of [LENGTH, 1000, 999, 1001, 1002, 2001, 2000, 1, 3499, 3498]) {
      seen.push([seq, timeline.stateAt(seq)]);
    }
    // Compared last, so a state that a later seek or event changed is caught too.
    for (const [seq, state] of seen) expect(state).toEqual(foldMission(null, events.slice(0, seq)));
  },
);

test('a seek in a long log looks at few of its events', () => {
  let looks = 0;
  const events = makeLog('1,000 steps with 20,000 calls', 100_000).map((event) => ({
    ...event,
    get seq() {
      looks += 1;
      return event.seq;
    },
  }));
  const timeline = new Timeline();
  timeline.append(events);
  for (let seq = 100_000; seq > 0; seq -= 4999) {
    looks = 0;
    expect(timeline.stateAt(seq).seq).toBe(seq);
    expect(looks).toBeLessThan(6000);
  }
});

test('only a very long transcript is cut for showing, and keeps its end', () => {
  const events = makeLog('one transcript of turns alone', 1252);
  const short = foldMission(null, events.slice(0, 201));
  expect(withRecentTurns(short)).toBe(short);
  const long = foldMission(null, events);
  const turnsOf = (state) => state.agents.get('orchestrator').transcript;
  expect(turnsOf(withRecentTurns(long))).toHaveLength(150);
  expect(turnsOf(withRecentTurns(long)).at(-1)).toBe(turnsOf(long)[1249]);
});

test('events that make no sense fold as they do live', () => {
  const sensible = makeLog('1,000 steps with 20,000 calls', 150);
  const bodies = fc.constantFrom(
    START,
    { type: 'undo', targets: [-1, 9], changes: [] },
    ...sensible,
  );
  fc.assert(
    fc.property(fc.array(bodies, { maxLength: 40, size: 'max' }), (shuffled) => {
      const events = shuffled.map((body, index) => stamp(body, index + 1));
      const timeline = new Timeline();
      timeline.append(events);
      for (let seq = events.length + 1; seq >= 0; seq--) {
        expect(timeline.stateAt(seq)).toEqual(foldMission(null, events.slice(0, seq)));
      }
    }),
    { numRuns: 30 },
  );
});
