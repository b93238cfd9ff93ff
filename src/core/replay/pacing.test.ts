import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pacing } from './pacing';
import { START, stamp } from './testing/logs';

const TOKEN = { type: 'token', agent: 'a', text: 'x', restart: false };
const CALL = { type: 'tool.call', call: 'c', agent: 'a', name: 'n', args: {}, brainId: null };
const STEP_DONE = { type: 'agent.done', agent: 'a', status: 'done', output: '', retry: false };

function paced(...timed) {
  const pacing = new Pacing();
  for (const [index, [body, at]] of timed.entries()) pacing.add(stamp(body, index + 1, at));
  return pacing;
}

test('work done in one millisecond is slowed to be watched, and its time stays true', () => {
  const pacing = paced([START, 5000], [CALL, 5000], [CALL, 5001], [CALL, 5001]);
  expect(pacing.positionOf(4) - pacing.positionOf(3)).toBe(300);
  expect([1, 2, 3, 4].map((seq) => pacing.elapsedAt(pacing.positionOf(seq)))).toEqual([0, 0, 1, 1]);
});

test('streamed text plays in real time', () => {
  expect(paced([TOKEN, 0], [TOKEN, 80], [TOKEN, 160]).duration).toBe(160);
});

test('an hour of silence plays in two seconds, and is still an hour on the clock', () => {
  const pacing = paced([START, 0], [TOKEN, 3_600_000], [TOKEN, 3_600_080]);
  expect(pacing.positionOf(2)).toBe(2000);
  expect(pacing.elapsedAt(1000)).toBe(1_800_000);
  expect([pacing.silenceAt(1000), pacing.silenceAt(2000)]).toEqual([3_600_000, 0]);
});

test('the day of an import is no part of the mission’s time', () => {
  const pacing = paced([START, 0], [TOKEN, 900], [{ type: 'mission.import' }, 1e9]);
  expect([pacing.length, pacing.elapsedAt(pacing.duration)]).toEqual([2, 900]);
});

test('goes from milestone to milestone, and then to the ends', () => {
  const pacing = paced([START, 0], [STEP_DONE, 1], [TOKEN, 2], [STEP_DONE, 3], [TOKEN, 4]);
  expect([1, 2, 3, 4].map((seq) => pacing.milestoneFrom(seq, 1))).toEqual([2, 4, 4, 5]);
  expect([5, 4, 3, 2].map((seq) => pacing.milestoneFrom(seq, -1))).toEqual([4, 2, 2, 1]);
});

test('whatever the times, every event can be reached and the clock never runs back', () => {
  const at = fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const timed = fc.tuple(fc.constantFrom(START, TOKEN, CALL), at);
  fc.assert(
    fc.property(fc.array(timed, { minLength: 1 }), (events) => {
      const pacing = paced(...events);
      let before = 0;
      for (let seq = 1; seq <= events.length; seq++) {
        const position = pacing.positionOf(seq);
        expect(pacing.seqAt(position)).toBe(seq);
        expect(pacing.elapsedAt(position)).toBeGreaterThanOrEqual(before);
        before = pacing.elapsedAt(position);
      }
      expect(before).toBeLessThan(Number.MAX_SAFE_INTEGER);
      expect(pacing.duration).toBeLessThanOrEqual(2000 * events.length);
    }),
  );
});
