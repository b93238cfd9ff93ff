import { Refusal } from '../../core/errors';
import { PROVIDER_FACTS } from '../../core/providers';
import type { ApiChoice } from '../../core/schemas/settings';
import type { Image } from '../../core/tool-services';
import { PAINTERS, type Picture } from './images-generate';
import { openAiCompatible } from './providers/openai-compatible';
import { openServer, type ServerOptions } from './server';
import { readCompletion } from './stream';

export interface ImageAccess extends Omit<ServerOptions, 'baseUrl'> {
  choice: ApiChoice;
}

/** Sends one request and never repeats it, since one that broke off may have been paid for. */
export async function generateImage(
  { choice, ...access }: ImageAccess,
  picture: Picture,
  signal: AbortSignal,
): Promise<Image> {
  const paint = PAINTERS[choice.provider];
  if (!paint) {
    throw new Refusal(
      `Atrium cannot make images with ${PROVIDER_FACTS[choice.provider].name}. Choose OpenAI or Gemini in Settings, under Images.`,
    );
  }
  return paint(openServer({ ...choice, ...access }), choice.model, picture, signal);
}

export async function analyzeImage(
  { choice, ...access }: ImageAccess,
  { image, question }: { image: Image; question: string },
  signal: AbortSignal,
): Promise<string> {
  const server = openServer({ ...choice, ...access });
  const model = await openAiCompatible.loadModel(server, choice.model);
  const content = [
    { type: 'file' as const, data: image.bytes, mediaType: image.mediaType },
    { type: 'text' as const, text: question },
  ];
  const result = await model.doStream({ prompt: [{ role: 'user', content }], abortSignal: signal });
  let answer = '';
  for await (const part of readCompletion(result, server, choice.model)) {
    if (part.type === 'text') answer += part.text;
  }
  return answer;
}
