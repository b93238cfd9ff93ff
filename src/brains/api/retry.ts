import { raceAbort } from '../../core/abort';
import { PassingFailure } from './failures';

/** With the waits below, about ten seconds of trying before the person is asked. */
export const MAX_ATTEMPTS = 5;

const FIRST_WAIT_MS = 1000;

/** Covers a limit per minute. Past it, pausing with the reason beats a mission that seems to hang. */
const MAX_WAIT_MS = 60_000;

/** Rejects when the signal aborts. */
export type Delay = (milliseconds: number, signal: AbortSignal) => Promise<void>;

/** Null when the request should not be sent again. `attempt` counts from 1. */
export function waitBeforeRetry(error: unknown, attempt: number): number | null {
  if (!(error instanceof PassingFailure)) return null;
  if (attempt >= MAX_ATTEMPTS || error.waitMs > MAX_WAIT_MS) return null;
  // The jitter keeps parallel agents from coming back all at once.
  const backoff = FIRST_WAIT_MS * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
  return Math.max(error.waitMs, 0) + backoff;
}

export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return raceAbort(elapsed, signal).finally(() => clearTimeout(timer));
}
