import type { LanguageModelV3FinishReason, LanguageModelV3StreamResult } from '@ai-sdk/provider';
import type { CompletionPart } from '../../core/brain';
import { Refusal } from '../../core/errors';
import { CONTEXT_FULL, cutShort, overflow, PassingFailure, wrongAddress } from './failures';
import { explainStreamError } from './reports';
import type { Server } from './server';
import { readClosing, Turn } from './turn';
import { type Billing, toUsage } from './usage';

/** Other servers' words for a natural end. An unknown reason, such as "abort", counts as a cut. */
const NATURAL_END = /^(stop|eos|eos_token|end_turn|stop_sequence|tool_use)$/i;
const OUT_OF_ROOM = /^(model_length|max_tokens)$/i;
const UNREADABLE_CALL = /^(malformed_function_call|unexpected_tool_call)$/i;

/** The SDK adds these whatever the server sent. */
const FRAMING_PARTS = ['stream-start', 'error', 'finish'];

/** Text is passed on as it comes, and calls only after a proper end. Any other end throws. */
export async function* readCompletion(
  { stream, response }: LanguageModelV3StreamResult,
  server: Server,
  source: string,
  billing: Billing = {},
): AsyncGenerator<CompletionPart> {
  const turn = new Turn();
  let speaksProtocol = /event-stream|ndjson/.test(response?.headers?.['content-type'] ?? '');
  const unfinished = (): Refusal => (speaksProtocol ? cutShort(server) : wrongAddress(server));
  for await (const part of valuesOf(stream, cutShort(server))) {
    turn.add(part);
    speaksProtocol ||= !FRAMING_PARTS.includes(part.type);
    if (part.type === 'text-delta' && part.delta) yield { type: 'text', text: part.delta };
    if (part.type === 'error') throw explainStreamError(server, part.error) ?? unfinished();
    if (part.type !== 'finish') continue;
    checkFinish(part.finishReason, server);
    if (!isWhole(part.finishReason, turn)) break;
    const { message, dollars } = readClosing(part.providerMetadata);
    yield* turn.parts(source, message);
    const usage = toUsage(part.usage, { ...billing, dollars });
    if (usage) yield { type: 'usage', usage };
    return;
  }
  throw unfinished();
}

/** Safari cannot iterate a stream with `for await`. Throws `failure` if the stream breaks. */
export async function* valuesOf<Value>(
  stream: ReadableStream<Value>,
  failure: Refusal,
): AsyncGenerator<Value> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch {
    throw failure;
  } finally {
    // Ends the request, and with it the model's work. A stream that broke rejects this again.
    await reader.cancel().catch(() => undefined);
  }
}

function checkFinish({ unified, raw = '' }: LanguageModelV3FinishReason, server: Server): void {
  if (raw === CONTEXT_FULL) throw overflow();
  if (unified === 'length' || OUT_OF_ROOM.test(raw)) {
    throw new Refusal(
      'The model reached its length limit before it finished. Raise the context size or the output limit, choose another model in Settings, or split the goal.',
    );
  }
  if (unified === 'content-filter') {
    throw new Refusal(
      `The model declined, or a content filter at ${server.host} stopped it. Reword the goal, or choose another model in Settings.`,
    );
  }
  if (UNREADABLE_CALL.test(raw)) {
    throw new PassingFailure(
      `The model wrote a tool call that ${server.host} could not read. Try again, or choose another model in Settings.`,
    );
  }
}

function isWhole({ unified, raw = '' }: LanguageModelV3FinishReason, turn: Turn): boolean {
  return unified === 'tool-calls' ? turn.hasCalls : unified === 'stop' || NATURAL_END.test(raw);
}
