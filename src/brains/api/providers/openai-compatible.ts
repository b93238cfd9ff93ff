import type { LanguageModelV3 } from '@ai-sdk/provider';
import { z } from 'zod';
import { wrongAddress } from '../failures';
import type { Provider } from '../provider';
import type { Server } from '../server';

const modelsSchema = z.array(z.object({ id: z.string() }));

/** Some servers give the bare list. */
const modelListSchema = z.union([
  modelsSchema,
  z.object({ data: modelsSchema.nullable() }).transform(({ data }) => data ?? []),
]);

/** Sets no limit on output: these servers refuse one that is above a maximum that they do not tell. */
export const openAiCompatible: Provider = {
  async loadModel(
    { baseUrl, query, apiKey, fetch }: Server,
    model: string,
  ): Promise<LanguageModelV3> {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    return createOpenAICompatible({
      // The package files Gemini's thought signatures under this name, but sends back only "google".
      name: 'google',
      baseURL: baseUrl,
      queryParams: Object.fromEntries(new URLSearchParams(query)),
      apiKey: apiKey ?? undefined,
      includeUsage: true,
      fetch,
    }).chatModel(model);
  },

  async listModels(server: Server, signal: AbortSignal): Promise<string[]> {
    const response = await server.fetch(`${server.baseUrl}/models${server.query}`, {
      headers: server.apiKey ? { authorization: `Bearer ${server.apiKey}` } : {},
      signal,
    });
    const models = modelListSchema.safeParse(await response.json().catch(() => null));
    signal.throwIfAborted();
    if (!models.success) throw wrongAddress(server);
    return models.data.map(({ id }) => id);
  },
};
