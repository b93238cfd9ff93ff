import { type Remote, wrap } from 'comlink';
import { raceAbort } from '../../core/abort';
import { Refusal } from '../../core/errors';
import type { Reader } from './reader.worker';

/** Someone who is going through files opens the next within this time. After it, the memory is given back. */
const SPARE_MS = 60_000;

interface Thread {
  worker: Worker;
  reader: Remote<Reader>;
}

/** A worker that has finished its job. Starting another means compiling a megabyte of code. */
let spare: (Thread & { timer: ReturnType<typeof setTimeout> }) | null = null;

function takeThread(): Thread {
  const taken = spare;
  spare = null;
  clearTimeout(taken?.timer);
  if (taken) return taken;
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  return { worker, reader: wrap<Reader>(worker) };
}

function keepThread(thread: Thread): void {
  if (spare) thread.worker.terminate();
  else spare = { ...thread, timer: setTimeout(() => takeThread().worker.terminate(), SPARE_MS) };
}

/** No two jobs share a worker at once, so a huge file holds up no other, and closing its view ends the work. */
export async function withReader<Value>(
  signal: AbortSignal,
  job: (reader: Remote<Reader>) => Promise<Value>,
): Promise<Value> {
  signal.throwIfAborted();
  const thread = takeThread();
  const crash = new Promise<never>((_, reject) => {
    thread.worker.onerror = () =>
      reject(new Refusal('This file could not be read. Reload Atrium and try again.'));
  });
  try {
    const value = await raceAbort(Promise.race([job(thread.reader), crash]), signal);
    keepThread(thread);
    return value;
  } catch (error) {
    thread.worker.terminate();
    throw error;
  }
}
