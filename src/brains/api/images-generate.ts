import { fromBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import { Refusal } from '../../core/errors';
import type { ProviderId } from '../../core/providers';
import type { Image, ImageShape } from '../../core/tool-services';
import { wrongAddress } from './failures';
import type { Server } from './server';

export interface Picture {
  prompt: string;
  shape: ImageShape;
}

type Painter = (
  server: Server,
  model: string,
  picture: Picture,
  signal: AbortSignal,
) => Promise<Image>;

/** The sizes that every gpt-image model takes. */
const OPENAI_SIZES = { square: '1024x1024', landscape: '1536x1024', portrait: '1024x1536' };
const GEMINI_RATIOS = { square: '1:1', landscape: '3:2', portrait: '2:3' };

/** A few sentences of a model's reason for declining. */
const MAX_REASON_LENGTH = 400;

const openAiSchema = z.object({
  data: z.array(z.object({ b64_json: z.string().nullish() })),
  output_format: z.string().nullish(),
});

const geminiPartSchema = z.object({
  text: z.string().nullish(),
  thought: z.boolean().nullish(),
  inlineData: z.object({ mimeType: z.string(), data: z.string() }).nullish(),
});

const geminiSchema = z.object({
  candidates: z
    .array(
      z.object({
        content: z.object({ parts: z.array(geminiPartSchema).nullish() }).nullish(),
        finishReason: z.string().nullish(),
      }),
    )
    .nullish(),
  promptFeedback: z.object({ blockReason: z.string().nullish() }).nullish(),
});

const paintWithOpenAi: Painter = async (server, model, { prompt, shape }, signal) => {
  const { data, output_format } = await post(server, '/images/generations', openAiSchema, {
    headers: server.apiKey ? { authorization: `Bearer ${server.apiKey}` } : {},
    body: { model, prompt, n: 1, size: OPENAI_SIZES[shape] },
    signal,
  });
  const encoded = data[0]?.b64_json;
  if (!encoded) throw noImage(server, model, '');
  return { bytes: fromBase64(encoded), mediaType: `image/${output_format ?? 'png'}` };
};

const paintWithGemini: Painter = async (server, model, { prompt, shape }, signal) => {
  const path = `/models/${encodeURIComponent(model.replace(/^models\//, ''))}:generateContent`;
  const { candidates, promptFeedback } = await post(server, path, geminiSchema, {
    headers: server.apiKey ? { 'x-goog-api-key': server.apiKey } : {},
    body: {
      contents: [{ role: 'user', parts: [{ text: prompt }] }],
      generationConfig: {
        responseModalities: ['TEXT', 'IMAGE'],
        imageConfig: { aspectRatio: GEMINI_RATIOS[shape] },
      },
    },
    signal,
  });
  const [candidate] = candidates ?? [];
  // A thinking model sends its drafts too.
  const parts = (candidate?.content?.parts ?? []).filter(({ thought }) => !thought);
  const image = parts.findLast(({ inlineData }) => inlineData)?.inlineData;
  if (image) return { bytes: fromBase64(image.data), mediaType: image.mimeType };
  const said = parts.map(({ text }) => text ?? '').join('');
  throw noImage(
    server,
    model,
    said || promptFeedback?.blockReason || candidate?.finishReason || '',
  );
};

export const PAINTERS: Partial<Record<ProviderId, Painter>> = {
  openai: paintWithOpenAi,
  gemini: paintWithGemini,
};

async function post<Reply>(
  server: Server,
  path: string,
  schema: z.ZodType<Reply>,
  request: { headers: Record<string, string>; body: object; signal: AbortSignal },
): Promise<Reply> {
  const { headers, body, signal } = request;
  const response = await server.fetch(`${server.baseUrl}${path}${server.query}`, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  });
  const reply = schema.safeParse(await response.json().catch(() => null));
  signal.throwIfAborted();
  if (!reply.success) throw wrongAddress(server);
  return reply.data;
}

function noImage({ host }: Server, model: string, reason: string): Refusal {
  const quote = reason ? ` (${reason.trim().slice(0, MAX_REASON_LENGTH)})` : '';
  return new Refusal(
    `${model} at ${host} gave no image${quote}. Reword the prompt, or choose a model that makes images in Settings, under Images.`,
  );
}
