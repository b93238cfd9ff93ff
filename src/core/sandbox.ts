export type ProgramName = 'python' | 'javascript' | 'tables' | 'charts' | 'text';

export interface JobOptions {
  /** Aborting ends the program's worker. */
  signal: AbortSignal;
  /** Counts from when the program is ready. Past it, the worker is ended and the job is refused. */
  timeoutMs: number;
  /** Serves the program's requests for content during this job. Throw for a hash that it may not have. */
  readBlob(hash: string): Promise<Uint8Array>;
}

/** Runs programs where they have no network and no storage, off the kernel's thread. */
export interface Sandbox {
  /** The job and the reply are structured-cloneable. The reply is untrusted: validate it. */
  run(program: ProgramName, job: unknown, options: JobOptions): Promise<unknown>;
  /** Starts a program ahead of its first job. Never throws. */
  warm(program: ProgramName): void;
}

/** All that a program can ask of the world outside its sandbox. */
export interface ProgramHost {
  /** One of the files that the program lists in `tools/sandbox/programs.ts`, by its base name. */
  readAsset(name: string): Promise<Uint8Array>;
  readBlob(hash: string): Promise<Uint8Array>;
}

/** Takes one job at a time. What it throws reaches the caller as a `Refusal` with the same message. */
export type JobRunner = (job: unknown) => Promise<unknown>;

/** What `tools/sandbox/<name>/program.ts` exports. */
export interface Program {
  start(host: ProgramHost): Promise<JobRunner>;
}
