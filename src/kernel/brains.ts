import { type Brain, visionModelOf } from '../core/brain';
import { messageOf, Refusal } from '../core/errors';
import type { LocalModels } from '../core/local-models';
import type { ModelInfo, ServerAddress } from '../core/providers';
import type { BrainChoice, Settings } from '../core/schemas/settings';
import type { Images } from '../core/tool-services';
import type { Vault } from '../storage/vault';
import { Redactor } from '../substrate/redaction';
import { fetchOnly, originOf, parseKey, probeOf } from './network';
import type { KernelPorts } from './ports';
import type { Transfers } from './transfers';

interface Access {
  apiKey: string | null;
  fetch: typeof fetch;
  probe: ReturnType<typeof probeOf>;
}

/** Opens brains on demand. A key is only ever sent to the origin for which it was given. */
export class Brains {
  private local: Promise<LocalModels> | undefined;

  constructor(
    private readonly vault: Vault,
    private readonly transfers: Transfers,
    private readonly ports: Pick<KernelPorts, 'fetch' | 'openLocalModels'>,
  ) {}

  async open(choice: BrainChoice): Promise<Brain> {
    switch (choice.id) {
      case 'simulated':
        return (await import('../brains/simulated')).createSimulatedBrain();
      case 'api':
        return (await import('../brains/api')).createApiBrain({
          choice,
          ...this.accessTo(choice.baseUrl),
        });
      case 'local':
        return (await this.localModels()).open(choice.model, (progress) =>
          this.transfers.report('load', choice.model, progress),
        );
    }
  }

  images(settings: Settings): Images {
    return {
      generate: async (prompt, shape, signal) => {
        const choice = settings.imageModel;
        if (!choice)
          throw new Refusal('No image model is chosen. Choose one in Settings, under Images.');
        const { generateImage } = await import('../brains/api/images');
        return generateImage(
          { choice, ...this.accessTo(choice.baseUrl) },
          { prompt, shape },
          signal,
        );
      },
      analyze: async (image, question, signal) => {
        const choice = visionModelOf(settings);
        if (!choice)
          throw new Refusal('No vision model is chosen. Choose one in Settings, under Images.');
        const { analyzeImage } = await import('../brains/api/images');
        return analyzeImage(
          { choice, ...this.accessTo(choice.baseUrl) },
          { image, question },
          signal,
        );
      },
    };
  }

  async listModels(server: ServerAddress, typedKey: string | undefined): Promise<ModelInfo[]> {
    const access = this.accessTo(server.baseUrl);
    if (typedKey !== undefined) access.apiKey = parseKey(typedKey) || null;
    const { listModels } = await import('../brains/api');
    return masking(access, listModels({ ...server, ...access }));
  }

  pull(baseUrl: string, model: string): Promise<boolean> {
    return this.transfers.run('pull', model, async (onProgress, signal) => {
      const access = this.accessTo(baseUrl);
      const { pullOllamaModel } = await import('../brains/api');
      await masking(access, pullOllamaModel({ baseUrl, ...access }, model, onProgress, signal));
    });
  }

  download(model: string): Promise<boolean> {
    return this.transfers.run('download', model, async (onProgress, signal) =>
      (await this.localModels()).download(model, onProgress, signal),
    );
  }

  async localModels(): Promise<LocalModels> {
    this.local ??= this.ports.openLocalModels?.();
    if (!this.local) throw new Refusal('A model can run inside Atrium only in a browser.');
    return this.local;
  }

  private accessTo(baseUrl: string): Access {
    const origin = originOf(baseUrl);
    return {
      apiKey: this.vault.get(origin),
      fetch: fetchOnly(origin, this.ports.fetch),
      probe: probeOf(origin, this.ports.fetch),
    };
  }
}

/** Servers echo keys in their errors. */
function masking<Value>({ apiKey }: Access, work: Promise<Value>): Promise<Value> {
  return work.catch((error: unknown) => {
    throw new Refusal(new Redactor(() => [apiKey ?? '']).text(messageOf(error)));
  });
}
