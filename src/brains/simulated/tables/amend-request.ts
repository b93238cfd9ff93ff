// Applies a note, or a fork's instruction, to the request that a mission is working on.

import type { Task } from '../../../core/brain';
import { Refusal } from '../../../core/errors';
import { takeTarget } from '../language/target';
import { type Job, Reply } from '../replay';
import { chooseReading } from './choose-reading';
import { tryTable } from './choose-sheet';
import { readRequest } from './question';
import { isRequest, type Request } from './request';
import { revise } from './revise';

/** What a goal and the words after it have come to. Null if none of them asked anything of a table. */
export function* standingRequest(asks: string[], task: Task): Job<Request | null> {
  let standing: Request | null = null;
  for (const ask of asks) {
    const amended: Request | string | null = standing && (yield* amendRequest(standing, ask));
    const next: Request | string = isRequest(amended)
      ? amended
      : yield* orReason(readRequest(ask, task));
    if (isRequest(next)) standing = next;
  }
  return standing;
}

/** A whole question about the same table replaces the request, as a follow-up would. Text says why not. */
export function amendRequest(request: Request, words: string): Job<Request | string> {
  return orReason(replaceOrRevise(request, words));
}

function* replaceOrRevise(request: Request, words: string): Job<Request> {
  const { rest, target } = takeTarget(words.replace(/\s+/g, ' '));
  const attempt = yield* tryTable(rest, request.table, request.reading.query);
  const [first] = attempt.readings;
  const isWhole =
    first &&
    !first.isFollowUp &&
    (first.job !== 'query' || first.query.measures.length > 0 || first.query.rank !== null);
  if (!isWhole) return yield* revise(request, words);
  return { reading: yield* chooseReading(attempt), table: attempt.table, target, remarks: [] };
}

function* orReason(job: Job<Request | string>): Job<Request | string> {
  try {
    return yield* job;
  } catch (error) {
    if (error instanceof Reply || error instanceof Refusal) return error.message;
    throw error;
  }
}
