import { Refusal } from '../../../core/errors';
import type { Model } from '../catalogue';
import { inspectDevice } from '../device';
import type { LoadEngine, ModelFiles } from '../engine';
import { FILES_MISSING } from '../failures';
import { keyOf, openCache } from '../receipts';
import { downloadGguf } from './download';

/** The Cache API keeps an entry only if its stream ends well, and reads it back from disk in pieces. */
export function ggufFiles(model: Model, baseUrl: string): ModelFiles {
  const key = keyOf(baseUrl, model.id);
  const open = (): Promise<Cache> => openCache(baseUrl, 'models');

  async function read(): Promise<Blob> {
    const stored = await (await open()).match(key);
    if (!stored) throw new Refusal(FILES_MISSING);
    return stored.blob();
  }

  const load: LoadEngine = async (_onProgress, life) => {
    const [{ loadWllama }, file] = await Promise.all([import('./wllama'), read()]);
    return loadWllama(file, life);
  };

  return {
    async fetch(onProgress, signal): Promise<void> {
      const store = async (body: ReadableStream): Promise<void> =>
        (await open()).put(key, new Response(body));
      await downloadGguf({ model, device: await inspectDevice(), store, onProgress }, signal);
    },
    install: load,
    load,
    measure: async () => (await read()).size,
    async remove(): Promise<void> {
      await (await open()).delete(key);
    },
  };
}
