import type { Outcome } from '../src/core/schemas/events';

/** Content by path, relative to Home. */
export type Workspace = ReadonlyMap<string, Uint8Array>;

/** The runner ends a mission that waits for more than an approval, or that runs too long. */
export type Ending = Outcome | 'asked' | 'paused' | 'timed out';

/** All that a check may look at. */
export interface Attempt {
  goal: string;
  ending: Ending;
  answer: string;
  /** The tools that ran without failing. */
  tools: string[];
  before: Workspace;
  after: Workspace;
  /** What the job's `probe` printed. */
  probed: string;
}

/** Gives what is wrong, or null. */
export type Check = (attempt: Attempt) => string | null;

export interface Job {
  /** The kind, a slash and a name. */
  id: string;
  goal: string;
  /** Files of the vega-datasets package. */
  datasets?: string[];
  files?: Record<string, string | Uint8Array>;
  /** The given files that may be edited, moved or deleted. */
  mayChange?: string[];
  /** Python that is run in the workspace afterwards, to try code that the mission wrote. */
  probe?: string;
  /** Declining may end the mission as failed. Every other job must end as done. */
  mayFail?: boolean;
  checks: Check[];
}

/** Gives the first thing that is wrong, or null for a pass. */
export function judge(job: Job, attempt: Attempt): string | null {
  const { ending, before, after } = attempt;
  if (ending !== 'done' && !(ending === 'failed' && job.mayFail)) return `the mission ${ending}`;
  for (const [path, bytes] of before) {
    if (!job.mayChange?.includes(path) && !isSame(bytes, after.get(path)))
      return `${path} was changed`;
  }
  return job.checks.map((check) => check(attempt)).find((fault) => fault !== null) ?? null;
}

export function isSame(left: Uint8Array | undefined, right: Uint8Array | undefined): boolean {
  return left !== undefined && right !== undefined && Buffer.compare(left, right) === 0;
}
