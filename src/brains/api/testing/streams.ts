import type { CompletionPart, Message } from '../../../core/brain';
import type { ProviderId } from '../../../core/providers';
import type { ApiChoice } from '../../../core/schemas/settings';
import { brainAt, chunk, plain, type Reply, serve, streamed } from './wire';

export function anthropicStream(blocks: object[][], stop = 'end_turn', usage = {}): Reply {
  return streamed(
    { type: 'message_start', message: { id: 'msg_1', usage: { input_tokens: 100, ...usage } } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stop }, usage: { output_tokens: 10 } },
    { type: 'message_stop' },
  );
}

export function anthropicText(text: string): object[] {
  return [
    { type: 'text', text: '' },
    { type: 'text_delta', text },
  ];
}

export function openAiStream(...items: object[]): Reply {
  return streamed(
    ...items.flatMap((item, output_index) => [
      { type: 'response.output_item.added', output_index, item },
      { type: 'response.output_item.done', output_index, item: { ...item, status: 'completed' } },
    ]),
    { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
  );
}

export function geminiStream(parts: object[], finishReason = 'STOP'): Reply {
  return streamed({ candidates: [{ content: { role: 'model', parts }, finishReason }] });
}

export function lines(...values: object[]): Reply {
  const body = values.map((value) => `${JSON.stringify(value)}\n`).join('');
  return plain(200, body, { 'content-type': 'application/x-ndjson' });
}

export const ENDS: Record<ProviderId, Reply> = {
  openai: openAiStream(),
  anthropic: anthropicStream([anthropicText('Done')]),
  gemini: geminiStream([{ text: 'Done' }]),
  openrouter: streamed(chunk({ content: 'Done' }, 'stop')),
  ollama: lines({ message: { content: 'Done' }, done: true }),
  'openai-compatible': streamed(chunk({ content: 'Done' }, 'stop')),
};

/** A brain of this provider, on a server that gives the replies and then a plain end. */
export async function meet(provider: ProviderId, replies: Reply[], more: Partial<ApiChoice> = {}) {
  const { baseUrl, requests } = await serve(...replies, ENDS[provider]);
  const choice = { id: 'api', provider, model: 'small', baseUrl, ...more } as const;
  return { ...brainAt(baseUrl, { choice, apiKey: 'key' }), requests };
}

/** The conversation as the runtime continues it after these parts. */
export function afterTurn(parts: CompletionPart[]): Message[] {
  const calls = parts.filter((part) => part.type === 'call');
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const opaque = parts.find((part) => part.type === 'opaque')?.opaque ?? null;
  return [
    { role: 'user', text: 'Go' },
    { role: 'assistant', text, calls, opaque },
    ...calls.map(({ id, name }) => ({ role: 'tool', call: id, name, status: 'ok', text: '3' })),
  ];
}
