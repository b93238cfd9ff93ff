import { proxy, wrap } from 'comlink';
import { raceAbort } from '../../../core/abort';
import type { Engine, LoadEngine, ModelFiles } from '../engine';
import type { WebLlmSession } from './session';

/** Where WebLLM keeps weights and tokenizers, settings, and compiled kernels. */
const CACHES = ['webllm/model', 'webllm/config', 'webllm/wasm'];

/** Every address of a model has a segment that starts with its id, less the suffix. */
export function isFileOf(id: string, address: string): boolean {
  return address.includes(`/${id.replace(/-MLC$/, '')}`);
}

/** WebLLM downloads a model as it loads it. */
export function webLlmFiles(id: string): ModelFiles {
  return {
    fetch: async () => {},
    install: loaderFor(id, true),
    load: loaderFor(id, false),
    measure: async () => null,
    // WebLLM's own way to delete fetches the list of shards if that is missing.
    async remove(): Promise<void> {
      for (const name of CACHES) {
        const cache = await caches.open(name);
        const own = (await cache.keys()).filter(({ url }) => isFileOf(id, url));
        await Promise.all(own.map((request) => cache.delete(request)));
      }
    },
  };
}

/** Ending the worker stops a download and frees the GPU, whatever state WebLLM is in. */
function loaderFor(id: string, mayDownload: boolean): LoadEngine {
  return async (onProgress, life): Promise<Engine> => {
    life.throwIfAborted();
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    life.addEventListener('abort', () => worker.terminate());
    const crash = new AbortController();
    worker.onerror = (event): void => {
      event.preventDefault();
      crash.abort(new Error(event.message ?? 'Failed to fetch the engine'));
    };
    const session = wrap<WebLlmSession>(worker);
    await raceAbort(session.load(id, mayDownload, proxy(onProgress)), crash.signal);
    return {
      async generate(prompt, { onText }, signal) {
        signal.throwIfAborted();
        const interrupt = (): void => void session.interrupt();
        signal.addEventListener('abort', interrupt);
        try {
          const ending = await raceAbort(session.generate(prompt, proxy(onText)), crash.signal);
          signal.throwIfAborted();
          return ending;
        } finally {
          signal.removeEventListener('abort', interrupt);
        }
      },
    };
  };
}
