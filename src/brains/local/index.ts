import type { LocalModels } from '../../core/local-models';
import { ggufFiles } from './cpu/files';
import { inspectDevice } from './device';
import { webLlmFiles } from './gpu/files';
import { Library } from './library';
import { createReceipts } from './receipts';

/** `baseUrl` is the app's own address. Neither engine's code is fetched until a model needs it. */
export function createLocalModels({ baseUrl }: { baseUrl: string }): LocalModels {
  return new Library({
    receipts: createReceipts(baseUrl),
    inspectDevice,
    filesOf: (model) =>
      model.engine === 'cpu' ? ggufFiles(model, baseUrl) : webLlmFiles(model.id),
  });
}
