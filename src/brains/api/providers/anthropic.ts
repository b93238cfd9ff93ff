import { z } from 'zod';
import type { ModelInfo } from '../../../core/providers';
import { contextSizeSchema, modelInfo, readPages, requestJson } from '../listing';
import type { Model, ModelOptions, Provider } from '../provider';
import type { Server } from '../server';

const BROWSER_HEADER = { 'anthropic-dangerous-direct-browser-access': 'true' };

/** Room for thinking and a long file. The package lowers it for a model that it knows to allow less. */
const MAX_OUTPUT_TOKENS = 32_000;

const CACHED = { cacheControl: { type: 'ephemeral' } };

/** Sent only after the server's complaint, since a model that does not bind its thinking may refuse it. */
const DROP_STALE = { thinking: { blockBinding: { prefixMismatchBehavior: 'drop_block' } } };

const pageSchema = z.object({
  data: z.array(z.object({ id: z.string(), max_input_tokens: contextSizeSchema })),
  has_more: z.boolean().optional(),
  last_id: z.string().nullish(),
});

export const anthropic: Provider = {
  defaultContextTokens: 160_000,
  cacheWriteFactor: 1.25,

  async loadModel(
    { baseUrl, apiKey, fetch }: Server,
    id: string,
    { dropsStaleReasoning }: ModelOptions = {},
  ): Promise<Model> {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    const settings = { baseURL: baseUrl, apiKey: apiKey ?? '', headers: BROWSER_HEADER, fetch };
    const model = createAnthropic(settings).messages(id);
    return {
      doStream: (call) =>
        model.doStream({
          ...call,
          maxOutputTokens: MAX_OUTPUT_TOKENS,
          // This mark caches the tools and the system prompt, which all agents of a role share.
          prompt: call.prompt.map((message) =>
            message.role === 'system'
              ? { ...message, providerOptions: { anthropic: CACHED } }
              : message,
          ),
          // This one caches the conversation up to its end, and alters no message.
          providerOptions: { anthropic: { ...CACHED, ...(dropsStaleReasoning && DROP_STALE) } },
        }),
    };
  },

  listModels(server: Server, signal: AbortSignal): Promise<ModelInfo[]> {
    const headers = {
      ...BROWSER_HEADER,
      'anthropic-version': '2023-06-01',
      'x-api-key': server.apiKey ?? '',
    };
    return readPages(server, async (cursor) => {
      const query = new URLSearchParams({ limit: '1000', ...(cursor && { after_id: cursor }) });
      const url = `${server.baseUrl}/models?${query}`;
      const page = await requestJson(server, url, pageSchema, { headers, signal });
      return {
        models: page.data.map((model) => modelInfo(model.id, model.max_input_tokens)),
        cursor: page.has_more ? page.last_id : null,
      };
    });
  },
};
