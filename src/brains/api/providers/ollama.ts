// Ollama's own API. Its OpenAI-compatible one cannot set the context size, and silently drops
// the oldest messages, the task among them, when they do not fit.

import pLimit from 'p-limit';
import { z } from 'zod';
import type { ModelInfo } from '../../../core/providers';
import { bearerHeaders, contextSizeSchema, modelInfo, requestJson } from '../listing';
import { postOf } from '../ollama/wire';
import type { Model, ModelOptions, Provider } from '../provider';
import type { Server } from '../server';

const DEFAULT_CONTEXT_TOKENS = 8192;

/** Ollama sets memory aside for the whole context: about 4 GB at this size for an 8B model. */
const MAX_LISTED_CONTEXT_TOKENS = 32_768;

/** Each reads a model's file on the server. */
const PARALLEL_LOOKUPS = 4;

const capabilitiesSchema = z.array(z.string()).nullish();

const listedSchema = z.object({
  name: z.string(),
  capabilities: capabilitiesSchema,
  details: z.object({ context_length: contextSizeSchema }).nullish(),
});

const tagsSchema = z.object({ models: z.array(listedSchema).nullable() });

const showSchema = z.object({
  capabilities: capabilitiesSchema,
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

interface Facts {
  name: string;
  capabilities?: string[] | null | undefined;
  size?: number | undefined;
}

export const ollama: Provider = {
  defaultContextTokens: DEFAULT_CONTEXT_TOKENS,
  // For a size that the person typed. Few machines have the memory for more.
  maxContextTokens: 131_072,

  async loadModel(
    server: Server,
    model: string,
    { contextTokens = DEFAULT_CONTEXT_TOKENS }: ModelOptions = {},
  ): Promise<Model> {
    const { streamChat } = await import('../ollama/chat');
    return { doStream: (call) => streamChat(server, { model, contextTokens }, call) };
  },

  async listModels(server: Server, signal: AbortSignal): Promise<ModelInfo[]> {
    const init = { headers: bearerHeaders(server), signal };
    const { models } = await requestJson(server, `${server.baseUrl}/api/tags`, tagsSchema, init);
    const limit = pLimit(PARALLEL_LOOKUPS);
    const all = await Promise.all(
      (models ?? []).map((model) => limit(factsOf, server, model, signal)),
    );
    signal.throwIfAborted();
    return all
      .filter(({ capabilities }) => capabilities?.includes('completion') ?? true)
      .map(({ name, size }) => modelInfo(name, size && Math.min(size, MAX_LISTED_CONTEXT_TOKENS)));
  },
};

/** Older versions tell these only for one model at a time. */
async function factsOf(
  server: Server,
  { name, capabilities, details }: z.infer<typeof listedSchema>,
  signal: AbortSignal,
): Promise<Facts> {
  if (details?.context_length) return { name, capabilities, size: details.context_length };
  const init = { ...postOf(server, { model: name }), signal };
  // One damaged model must not hide the others.
  const shown = await requestJson(server, `${server.baseUrl}/api/show`, showSchema, init).catch(
    () => null,
  );
  const info = shown?.model_info ?? {};
  const size = contextSizeSchema.parse(info[`${info['general.architecture']}.context_length`]);
  return { name, capabilities: shown?.capabilities ?? capabilities, size };
}
