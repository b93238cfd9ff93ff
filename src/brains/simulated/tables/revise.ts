// Applies "Ask for changes" to a request.

import { nameOf } from '../../../core/paths';
import type { Reading } from '../language/interpret';
import { takeTarget } from '../language/target';
import { ALL_ROWS, isSame } from '../query/query';
import { type Job, Reply } from '../replay';
import { chooseReading } from './choose-reading';
import { tryTable } from './choose-sheet';
import { findFullName } from './mentions';
import type { Request } from './request';
import { stateProblem } from './unclear';

const NO_CHART = /\b(?:no|without|drop|remove|skip) (?:the |a )?charts?\b/i;

/** Throws a `Reply` with the reason when the change cannot be made. */
export function* revise(request: Request, feedback: string): Job<Request> {
  const { reading, table } = request;
  const { rest, target } = takeTarget(feedback.replace(NO_CHART, ' ; ').replace(/\s+/g, ' '));
  const file = { path: table.path, name: nameOf(table.path), kind: 'file' as const, size: 0 };
  const words = findFullName(rest, [file])?.rest ?? rest;
  const attempt = yield* tryTable(`now ${words}`, table, reading.query);
  if (attempt.readings.length === 0) throw new Reply(stateProblem(attempt));
  const fresh = yield* chooseReading(attempt);
  const isStillProfile = reading.job === 'profile' && fresh.query.measures.length === 0;
  if (isStillProfile) {
    const isSameRows = isSame(fresh.query, reading.query) && attempt.table.sheet === table.sheet;
    if (!isSame({ ...fresh.query, filters: [], side: null }, ALL_ROWS) || (isSameRows && !target)) {
      throw new Reply('An analysis has fixed parts: I can change only which rows it covers.');
    }
  }
  const keepsFigures = isSame(fresh.query.measures, reading.query.measures);
  const revised: Reading = {
    ...fresh,
    job: isStillProfile ? 'profile' : fresh.job,
    chart: NO_CHART.test(feedback) ? null : (fresh.chart ?? reading.chart),
    wantsReport: fresh.wantsReport || reading.wantsReport || reading.job === 'profile',
    saving: fresh.saving ?? reading.saving,
    assumptions: keepsFigures ? reading.assumptions : fresh.assumptions,
    guesses:
      keepsFigures && isSame(fresh.query.side, reading.query.side)
        ? [...reading.guesses, ...fresh.guesses]
        : fresh.guesses,
  };
  return { ...request, reading: revised, table: attempt.table, target: target ?? request.target };
}
