import { type Attempt, lengthOf, type Span, union, without } from './spans';

/** A stretch of time, and where it is drawn, from 0 to 1. */
export interface Stretch extends Span {
  start: number;
  end: number;
  /** It is drawn shorter than it was. */
  isFolded: boolean;
}

export interface TimeScale {
  stretches: Stretch[];
  placeOf(moment: number): number;
  /** Round times since the start, clear of the folds and of each other. */
  ticks: { place: number; elapsed: number }[];
}

/** When nothing begins or ends for this long, the mission was most likely paused, or its tab closed. */
const SILENCE_MS = 120_000;

/** A fold's width, and that of all folds together, as shares of the work's. */
const FOLD_SHARE = { one: 0.12, all: 0.5 };

/** A shorter lull is drawn as it was: a fold would only be noise. */
const MIN_FOLD_MS = 250;

const SECOND_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const TICK_STEPS = [10, 20, 50, 100, 200, 500, ...SECOND_STEPS.map((seconds) => seconds * 1000)];

function silencesOf(whole: Span, attempts: readonly Attempt[]): Span[] {
  const spans = [whole, ...attempts.flatMap((one) => [one, ...one.calls, ...one.waits])];
  const moments = spans.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b);
  return moments
    .map((to, index) => ({ from: moments[index - 1] ?? to, to }))
    .filter(({ from, to }) => to - from > SILENCE_MS);
}

function ticksOf(whole: Span, stretches: Stretch[], count: number): TimeScale['ticks'] {
  const open = stretches.filter(({ isFolded }) => !isFolded);
  const least = lengthOf(open) / open.reduce((sum, { start, end }) => sum + end - start, 0) / count;
  const step = TICK_STEPS.find((candidate) => candidate >= least) ?? least;
  return open.flatMap(({ from, to, start, end }) => {
    const first = Math.ceil((from - whole.from) / step);
    return Array.from({ length: count }, (_, index) => (first + index) * step)
      .map((elapsed) => ({
        elapsed,
        place: start + ((whole.from + elapsed - from) / (to - from)) * (end - start),
      }))
      .filter(({ place }) => place + 0.6 / count <= end);
  });
}

/** Work is drawn to scale. Long stretches with none are folded, so that they do not flatten it. */
export function scaleOf(whole: Span, attempts: readonly Attempt[], maxTicks: number): TimeScale {
  const work = attempts.flatMap((attempt) => attempt.work);
  const lulls = union([...without(whole, work), ...silencesOf(whole, attempts)]);
  const busy = Math.max(1, lengthOf(without(whole, lulls)));
  const long = lulls.filter((lull) => lengthOf([lull]) > MIN_FOLD_MS);
  const foldLength = busy * Math.min(FOLD_SHARE.one, FOLD_SHARE.all / long.length);
  const folds = long.filter((lull) => lengthOf([lull]) > foldLength);
  const open = without(whole, folds);
  const total = lengthOf(open) + folds.length * foldLength;

  let end = 0;
  const stretches = [...open, ...folds]
    .sort((left, right) => left.from - right.from)
    .map((span): Stretch => {
      const [start, isFolded] = [end, folds.includes(span)];
      end += (isFolded ? foldLength : lengthOf([span])) / total;
      return { ...span, start, end, isFolded };
    });

  function placeOf(moment: number): number {
    const stretch = stretches.findLast(({ from }) => from <= moment);
    if (!stretch) return 0;
    const share = Math.min(1, (moment - stretch.from) / lengthOf([stretch]));
    return stretch.start + share * (stretch.end - stretch.start);
  }

  return { stretches, placeOf, ticks: ticksOf(whole, stretches, maxTicks) };
}
