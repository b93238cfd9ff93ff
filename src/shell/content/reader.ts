import { type Remote, wrap } from 'comlink';
import { raceAbort } from '../../core/abort';
import { Refusal } from '../../core/errors';
import type { Reader } from './reader.worker';

/** Each job has a worker of its own, so a huge file holds up no other, and closing its view ends the work. */
export async function withReader<Value>(
  signal: AbortSignal,
  job: (reader: Remote<Reader>) => Promise<Value>,
): Promise<Value> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  const crash = new Promise<never>((_, reject) => {
    worker.onerror = () =>
      reject(new Refusal('This file could not be read. Reload Atrium and try again.'));
  });
  try {
    return await raceAbort(Promise.race([job(wrap<Reader>(worker)), crash]), signal);
  } finally {
    worker.terminate();
  }
}
