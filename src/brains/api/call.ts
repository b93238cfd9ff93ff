import type { LanguageModelV3CallOptions, LanguageModelV3StreamResult } from '@ai-sdk/provider';
import { Refusal } from '../../core/errors';
import type { ApiChoice } from '../../core/schemas/settings';
import { cutShort } from './failures';
import type { Model } from './provider';
import { PROVIDERS } from './providers';
import { explainStreamError } from './reports';
import type { Server } from './server';

export function contextTokensOf({ provider, contextTokens }: ApiChoice): number {
  const { defaultContextTokens, maxContextTokens = Infinity } = PROVIDERS[provider];
  return Math.min(contextTokens ?? defaultContextTokens, maxContextTokens);
}

/** Some packages read the start of the stream before they return it, and throw what they find there. */
export async function openStream(
  model: Model,
  call: LanguageModelV3CallOptions,
  server: Server,
): Promise<LanguageModelV3StreamResult> {
  try {
    return await model.doStream(call);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw explainStreamError(server, error) ?? cutShort(server);
  }
}
