// OpenRouter's own package is not used: it takes a stream that breaks off among its calls for a whole one,
// and turns malformed arguments into {}.

import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { SharedV3ProviderMetadata } from '@ai-sdk/provider';
import { z } from 'zod';
import type { ModelInfo } from '../../../core/providers';
import { bearerHeaders, contextSizeSchema, modelInfo, requestJson } from '../listing';
import type { Model, Provider } from '../provider';
import type { Server } from '../server';
import { closingMetadata } from '../turn';

/** Listed as dollars for one token, in text. A model whose price varies has -1. */
const rateSchema = z
  .string()
  .min(1)
  .transform((rate) => Number((Number(rate) * 1e6).toPrecision(12)))
  .pipe(z.number().min(0));

const priceSchema = z
  .object({ prompt: rateSchema, completion: rateSchema, input_cache_read: rateSchema.nullish() })
  .transform(({ prompt, completion, input_cache_read: cachedInput }) => ({
    input: prompt,
    output: completion,
    ...(typeof cachedInput === 'number' && { cachedInput }),
  }));

const listSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      context_length: contextSizeSchema,
      pricing: priceSchema.optional().catch(undefined),
    }),
  ),
});

const keySchema = z.object({ data: z.object({}) });

const detailSchema = z.record(z.string(), z.json());
type Detail = z.infer<typeof detailSchema>;

const deltaSchema = z.object({
  choices: z.array(z.object({ delta: z.object({ reasoning_details: z.array(detailSchema) }) })),
});

const costSchema = z.object({
  usage: z.object({
    cost: z.number(),
    is_byok: z.boolean().nullish(),
    cost_details: z.object({ upstream_inference_cost: z.number().nullish() }).nullish(),
  }),
});

/** The field that arrives in pieces, by the detail's type. */
const STREAMED_FIELDS = new Map([
  ['reasoning.text', 'text'],
  ['reasoning.summary', 'summary'],
]);

export const openRouter: Provider = {
  defaultContextTokens: 32_768,

  async loadModel({ baseUrl, apiKey, fetch }: Server, model: string): Promise<Model> {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    return createOpenAICompatible({
      name: 'openrouter',
      baseURL: baseUrl,
      apiKey: apiKey ?? undefined,
      includeUsage: true,
      fetch,
      metadataExtractor: { extractMetadata: async () => undefined, createStreamExtractor },
      transformRequestBody: (body) => ({
        ...body,
        messages: body.messages.map(withoutRepeatedReasoning),
        // This maker's models cache only when asked.
        ...(model.startsWith('anthropic/') && { cache_control: { type: 'ephemeral' } }),
      }),
    }).chatModel(model);
  },

  async listModels(server: Server, signal: AbortSignal): Promise<ModelInfo[]> {
    const init = { headers: bearerHeaders(server), signal };
    // The list is public, so it would pass with any key.
    await requestJson(server, `${server.baseUrl}/key`, keySchema, init);
    const { data } = await requestJson(server, `${server.baseUrl}/models`, listSchema, init);
    return data.map((model) => modelInfo(model.id, model.context_length, model.pricing));
  },
};

function createStreamExtractor(): ReturnType<MetadataExtractor['createStreamExtractor']> {
  const details: Detail[] = [];
  let dollars: number | undefined;
  return {
    processChunk(chunk: unknown): void {
      const pieces = deltaSchema.safeParse(chunk).data?.choices[0]?.delta.reasoning_details;
      for (const piece of pieces ?? []) addDetail(details, piece);
      dollars = costOf(chunk) ?? dollars;
    },
    buildMetadata(): SharedV3ProviderMetadata {
      const message = { openaiCompatible: { reasoning_details: details } };
      return closingMetadata({ dollars, ...(details.length > 0 && { message }) });
    },
  };
}

/** A signature comes with the last piece of the block that it signs. */
function addDetail(details: Detail[], piece: Detail): void {
  const field = STREAMED_FIELDS.get(String(piece.type));
  const last = details.at(-1);
  if (!field || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
    details.push(piece);
    return;
  }
  const told = Object.fromEntries(Object.entries(piece).filter(([, value]) => value));
  Object.assign(last, told, { [field]: `${last[field] ?? ''}${piece[field] ?? ''}` });
}

/** With the person's own upstream key, `cost` is only OpenRouter's fee. */
function costOf(chunk: unknown): number | undefined {
  const usage = costSchema.safeParse(chunk).data?.usage;
  if (!usage) return undefined;
  return usage.cost + (usage.is_byok ? (usage.cost_details?.upstream_inference_cost ?? 0) : 0);
}

function withoutRepeatedReasoning(message: Record<string, unknown>): Record<string, unknown> {
  return message.reasoning_details ? { ...message, reasoning_content: undefined } : message;
}
