// Invariants:
// 1. At most one engine is alive, and at most one job uses it. Jobs run in the order they came.
// 2. An abort rejects its own job at once. The next job starts when the engine is free again.
// 3. An engine that fails is closed, so the next job starts afresh.

import pLimit from 'p-limit';
import { raceAbort } from '../../core/abort';
import { Refusal } from '../../core/errors';
import type { Engine } from './engine';
import { isOverflow } from './failures';

/** Long enough to keep the prompt cache through a conversation; then the gigabytes go back. */
const IDLE_MS = 10 * 60_000;

export interface Job<Value> {
  model: string;
  load(life: AbortSignal): Promise<Engine>;
  work(engine: Engine): Promise<Value>;
}

interface Tenant {
  model: string;
  life: AbortController;
  engine: Promise<Engine>;
}

/** The one place for a loaded model, and the queue for it. */
export class EngineSlot {
  private readonly queue = pLimit(1);
  private tenant: Tenant | null = null;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  run<Value>(job: Job<Value>, signal: AbortSignal): Promise<Value> {
    return raceAbort(
      this.queue(() => this.runNow(job, signal)),
      signal,
    );
  }

  /** Closes the model if it is loaded. A job that is using it fails. */
  evict(model: string): void {
    if (this.tenant?.model === model) this.close();
  }

  private async runNow<Value>(job: Job<Value>, signal: AbortSignal): Promise<Value> {
    signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    const { engine, life } = this.tenantFor(job);
    let isLoaded = false;
    try {
      const loaded = await raceAbort(raceAbort(engine, life.signal), signal);
      isLoaded = true;
      return await raceAbort(job.work(loaded), life.signal);
    } catch (error) {
      const isStopped = signal.aborted && error === signal.reason;
      if (!isLoaded || !(isStopped || isOverflow(error))) this.close();
      throw error;
    } finally {
      if (this.tenant) this.idleTimer = setTimeout(() => this.close(), IDLE_MS);
    }
  }

  private tenantFor({ model, load }: Job<unknown>): Tenant {
    if (this.tenant?.model === model) return this.tenant;
    this.close();
    const life = new AbortController();
    this.tenant = { model, life, engine: load(life.signal) };
    return this.tenant;
  }

  private close(): void {
    clearTimeout(this.idleTimer);
    this.tenant?.life.abort(new Refusal('The model was deleted. Choose a brain in Settings.'));
    this.tenant = null;
  }
}
