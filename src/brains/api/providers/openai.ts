import type { Model, Provider } from '../provider';
import type { Server } from '../server';
import { openAiCompatible } from './openai-compatible';

/** The Responses API, since Chat Completions refuses tools together with reasoning on recent models. */
export const openAi: Provider = {
  defaultContextTokens: 128_000,

  async loadModel({ baseUrl, apiKey, fetch }: Server, id: string): Promise<Model> {
    const { createOpenAI } = await import('@ai-sdk/openai');
    const model = createOpenAI({ baseURL: baseUrl, apiKey: apiKey ?? '', fetch }).responses(id);
    return {
      doStream: (call) =>
        model.doStream({
          ...call,
          // Strict mode allows neither an optional argument nor an object with free keys.
          tools: call.tools?.map((tool) => ({ ...tool, strict: false })),
          // With nothing stored, the package asks for the reasoning in encrypted form.
          providerOptions: { openai: { store: false } },
        }),
    };
  },

  listModels: openAiCompatible.listModels,
};
