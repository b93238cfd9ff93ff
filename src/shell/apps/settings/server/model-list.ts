import { useRef, useState } from 'react';
import { messageOf } from '../../../../core/errors';
import type { ModelInfo } from '../../../../core/providers';
import { kernel } from '../../../state/kernel';
import { baseUrlOf, type ServerDraft } from './draft';
import { askForLoopback } from './local-network';

export type Listing = { models: ModelInfo[] } | { failure: string } | 'loading' | null;

interface ModelList {
  /** Null until the draft's server has been asked with the draft's key. */
  listing: Listing;
  load(draft: ServerDraft): Promise<ModelInfo[]>;
}

function identityOf({ provider, address }: ServerDraft): string {
  return `${provider} ${address.trim()}`;
}

async function listModels(draft: ServerDraft): Promise<ModelInfo[]> {
  const baseUrl = baseUrlOf(draft);
  await askForLoopback(new URL(baseUrl));
  const apiKey = draft.key.trim() || undefined;
  const models = await kernel.listModels({ provider: draft.provider, baseUrl, apiKey });
  return [...new Map(models.map((model) => [model.id, model])).values()];
}

/** Nothing loads as the address is typed, since the key would go to each half-typed host. */
export function useModelList(shown: ServerDraft, onList: (models: ModelInfo[]) => void): ModelList {
  const [known, setKnown] = useState<{ draft: ServerDraft; listing: Listing }>();
  const latest = useRef<object>(null);
  const identity = useRef('');
  identity.current = identityOf(shown);

  async function load(draft: ServerDraft): Promise<ModelInfo[]> {
    const request = {};
    latest.current = request;
    setKnown({ draft, listing: 'loading' });
    try {
      const models = await listModels(draft);
      if (latest.current !== request) return models;
      setKnown({ draft, listing: { models } });
      if (identity.current === identityOf(draft)) onList(models);
      return models;
    } catch (error) {
      if (latest.current === request) setKnown({ draft, listing: { failure: messageOf(error) } });
      throw error;
    }
  }

  // Saving empties the key's field, and the list is still that key's.
  const isCurrent =
    known &&
    identityOf(known.draft) === identity.current &&
    ['', known.draft.key].includes(shown.key);
  return { listing: isCurrent ? known.listing : null, load };
}
