import type { LocalModels } from '../../core/local-models';
import { ggufFiles } from './cpu/files';
import { inspectDevice } from './device';
import { webLlmFiles } from './gpu/files';
import { Library } from './library';
import { createReceipts } from './receipts';

/** `baseUrl` is the app's own address. Neither engine's code is fetched until a model needs it. */
export function createLocalModels({ baseUrl }: { baseUrl: string }): LocalModels {
  const library = new Library({
    receipts: createReceipts(baseUrl),
    inspectDevice,
    filesOf: (model) =>
      model.engine === 'cpu' ? ggufFiles(model, baseUrl) : webLlmFiles(model.id),
  });
  // A fault of storage shows again, with its message, in whatever is asked next.
  library.sweep().catch(() => {});
  return library;
}
