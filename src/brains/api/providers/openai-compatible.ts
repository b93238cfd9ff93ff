import { z } from 'zod';
import type { ModelInfo } from '../../../core/providers';
import { bearerHeaders, contextSizeSchema, modelInfo, requestJson } from '../listing';
import type { Model, Provider } from '../provider';
import type { Server } from '../server';

/** The format has no field for the context size, so each server that tells it has its own. */
const modelsSchema = z.array(
  z.object({
    id: z.string(),
    max_model_len: contextSizeSchema,
    context_window: contextSizeSchema,
    context_length: contextSizeSchema,
    max_context_length: contextSizeSchema,
  }),
);

/** Some servers give the bare list. */
const modelListSchema = z.union([
  modelsSchema,
  z.object({ data: modelsSchema.nullable() }).transform(({ data }) => data ?? []),
]);

/** Sets no limit on output: these servers refuse one that is above a maximum that they do not tell. */
export const openAiCompatible: Provider = {
  defaultContextTokens: 32_768,

  async loadModel({ baseUrl, query, apiKey, fetch }: Server, model: string): Promise<Model> {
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

  async listModels(server: Server, signal: AbortSignal): Promise<ModelInfo[]> {
    const url = `${server.baseUrl}/models${server.query}`;
    const headers = bearerHeaders(server);
    const models = await requestJson(server, url, modelListSchema, { headers, signal });
    return models.map(({ id, ...sizes }) => modelInfo(id, Object.values(sizes).find(Boolean)));
  },
};
