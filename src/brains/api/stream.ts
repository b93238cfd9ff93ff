import type {
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3StreamResult,
} from '@ai-sdk/provider';
import type { CompletionPart } from '../../core/brain';
import { Refusal } from '../../core/errors';
import { cutShort, wrongAddress } from './failures';
import { explainReport, readStreamError } from './reports';
import type { Server } from './server';
import { Turn } from './turn';

/** Other servers' words for a natural end. An unknown reason, such as "abort", counts as a cut. */
const NATURAL_END = /^(stop|eos|eos_token|end_turn|stop_sequence|tool_use)$/i;
const OUT_OF_ROOM = /^(model_length|max_tokens)$/i;

/** Text is passed on as it comes, and calls only after a proper end. Any other end throws. */
export async function* readCompletion(
  { stream, response }: LanguageModelV3StreamResult,
  server: Server,
  source: string,
): AsyncGenerator<CompletionPart> {
  const turn = new Turn();
  let speaksProtocol = response?.headers?.['content-type']?.includes('event-stream') ?? false;
  for await (const part of partsOf(stream, server)) {
    turn.add(part);
    if (part.type === 'response-metadata') speaksProtocol = true;
    if (part.type === 'text-delta') yield { type: 'text', text: part.delta };
    if (part.type === 'error') {
      // The SDK's own complaints are instances of Error, and the server's are plain data.
      if (!(part.error instanceof Error)) throw explainReport(server, readStreamError(part.error));
      throw speaksProtocol ? cutShort(server) : wrongAddress(server);
    }
    if (part.type !== 'finish') continue;
    checkFinish(part.finishReason, turn, server);
    yield* turn.parts(source);
    const input = part.usage.inputTokens.total;
    const output = part.usage.outputTokens.total ?? 0;
    if (input !== undefined) yield { type: 'usage', usage: { input, output } };
    return;
  }
  throw cutShort(server);
}

/** Safari cannot iterate a stream with `for await`. */
async function* partsOf(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  server: Server,
): AsyncGenerator<LanguageModelV3StreamPart> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch {
    throw cutShort(server);
  } finally {
    // Ends the request, and with it the model's work. A stream that broke rejects this again.
    await reader.cancel().catch(() => undefined);
  }
}

function checkFinish(
  { unified, raw = '' }: LanguageModelV3FinishReason,
  turn: Turn,
  server: Server,
): void {
  if (unified === 'length' || OUT_OF_ROOM.test(raw)) {
    throw new Refusal(
      'The model reached its length limit before it finished. Raise the context size or the output limit on the server, choose another model in Settings, or split the goal.',
    );
  }
  if (unified === 'content-filter') {
    throw new Refusal(
      `The model declined, or a content filter at ${server.host} stopped it. Reword the goal, or choose another model in Settings.`,
    );
  }
  const isWhole =
    unified === 'tool-calls' ? turn.hasCalls : unified === 'stop' || NATURAL_END.test(raw);
  if (!isWhole) throw cutShort(server);
}
