import type { LanguageModelV3CallOptions } from '@ai-sdk/provider';
import { z } from 'zod';
import type { ModelInfo } from '../../../core/providers';
import { contextSizeSchema, modelInfo, readPages, requestJson } from '../listing';
import type { Model, Provider } from '../provider';
import type { Server } from '../server';

const pageSchema = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      inputTokenLimit: contextSizeSchema,
      supportedGenerationMethods: z.array(z.string()).optional(),
    }),
  ),
  nextPageToken: z.string().optional(),
});

export const gemini: Provider = {
  defaultContextTokens: 128_000,

  async loadModel({ baseUrl, apiKey, fetch }: Server, id: string): Promise<Model> {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
    return {
      doStream: ({ tools, ...call }) =>
        createGoogleGenerativeAI({
          baseURL: baseUrl,
          apiKey: apiKey ?? '',
          fetch: (url, init) => fetch(url, { ...init, body: withTools(String(init?.body), tools) }),
        })
          .chat(id)
          .doStream(call),
    };
  },

  listModels(server: Server, signal: AbortSignal): Promise<ModelInfo[]> {
    const headers = { 'x-goog-api-key': server.apiKey ?? '' };
    return readPages(server, async (cursor) => {
      const query = new URLSearchParams({ pageSize: '1000', ...(cursor && { pageToken: cursor }) });
      const url = `${server.baseUrl}/models?${query}`;
      const page = await requestJson(server, url, pageSchema, { headers, signal });
      const models = page.models
        .filter((model) => model.supportedGenerationMethods?.includes('generateContent') ?? true)
        .map((model) => modelInfo(model.name.replace(/^models\//, ''), model.inputTokenLimit));
      return { models, cursor: page.nextPageToken };
    });
  },
};

/** The package would declare them in Gemini's OpenAPI subset, which has no object with free keys. */
function withTools(body: string, tools: LanguageModelV3CallOptions['tools'] = []): string {
  const functionDeclarations = tools
    .filter((tool) => tool.type === 'function')
    .map(({ name, description, inputSchema }) => ({
      name,
      description,
      parametersJsonSchema: inputSchema,
    }));
  if (functionDeclarations.length === 0) return body;
  return JSON.stringify({ ...JSON.parse(body), tools: [{ functionDeclarations }] });
}
