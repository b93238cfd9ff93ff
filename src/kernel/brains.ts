import type { Brain } from '../core/brain';
import { messageOf, Refusal } from '../core/errors';
import type { BrainChoice } from '../core/schemas/settings';
import type { Vault } from '../storage/vault';
import { Redactor } from '../substrate/redaction';
import { fetchOnly } from './network';

/** Opens brains on demand. A key is only ever sent to the origin for which it was saved. */
export class Brains {
  constructor(
    private readonly vault: Vault,
    private readonly platformFetch: typeof fetch,
  ) {}

  async open(choice: BrainChoice): Promise<Brain> {
    if (choice.id === 'simulated') {
      return (await import('../brains/simulated')).createSimulatedBrain();
    }
    const { createApiBrain } = await import('../brains/api');
    return createApiBrain({ choice, ...this.accessTo(choice.baseUrl) });
  }

  async listModels(baseUrl: string, typedKey: string | undefined): Promise<string[]> {
    const access = this.accessTo(baseUrl);
    const apiKey = typedKey === undefined ? access.apiKey : typedKey.trim() || null;
    const { listModels } = await import('../brains/api');
    return listModels({ ...access, baseUrl, apiKey }).catch((error: unknown) => {
      throw new Refusal(new Redactor(() => [apiKey ?? '']).text(messageOf(error)));
    });
  }

  private accessTo(baseUrl: string): { apiKey: string | null; fetch: typeof fetch } {
    const origin = originOf(baseUrl);
    return { apiKey: this.vault.get(origin), fetch: fetchOnly(origin, this.platformFetch) };
  }
}

/** Refuses an address that is not a web server's, or that would put a secret in the log. */
export function originOf(baseUrl: string): string {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : null;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new Refusal(
      'The address must start with http:// or https://, as in http://localhost:8080/v1.',
    );
  }
  if (url.username || url.password) {
    throw new Refusal(
      'The address cannot hold a name or a password. Give the key in its own field.',
    );
  }
  return url.origin;
}
