import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3StreamResult,
} from '@ai-sdk/provider';
import { z } from 'zod';
import { CONTEXT_FULL, wrongAddress } from '../failures';
import type { Server } from '../server';
import { toOllamaMessages } from './messages';
import { jsonLinesOf, postOf } from './wire';

/** A model that never ends must not fill the context, which would pass for a conversation that is too long. */
const ANSWER_SHARE = 0.5;

const callSchema = z.object({
  id: z.string().default(''),
  function: z.object({ name: z.string(), arguments: z.json().default({}) }),
});

const lineSchema = z.object({
  error: z.json().optional(),
  message: z
    .object({
      content: z.string().optional(),
      thinking: z.string().optional(),
      tool_calls: z.array(callSchema).nullish(),
    })
    .optional(),
  done: z.boolean().optional(),
  done_reason: z.string().default('stop'),
  prompt_eval_count: z.number().default(0),
  eval_count: z.number().default(0),
});
type Line = z.infer<typeof lineSchema>;

export async function streamChat(
  server: Server,
  { model, contextTokens }: { model: string; contextTokens: number },
  { prompt, tools = [], abortSignal }: LanguageModelV3CallOptions,
): Promise<LanguageModelV3StreamResult> {
  const maxAnswerTokens = Math.floor(contextTokens * ANSWER_SHARE);
  const request = postOf(server, {
    model,
    messages: prompt.flatMap(toOllamaMessages),
    tools: tools
      .filter((tool) => tool.type === 'function')
      .map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })),
    stream: true,
    truncate: false,
    shift: false,
    options: { num_ctx: contextTokens, num_predict: maxAnswerTokens },
  });
  const url = `${server.baseUrl}/api/chat`;
  const response = await server.fetch(url, { ...request, signal: abortSignal });
  if (response.headers.get('content-type')?.includes('html')) throw wrongAddress(server);
  const parts = new TransformStream<unknown, LanguageModelV3StreamPart>({
    transform(line, controller): void {
      for (const part of partsOf(lineSchema.parse(line), maxAnswerTokens)) controller.enqueue(part);
    },
  });
  return {
    stream: jsonLinesOf(response).pipeThrough(parts),
    response: { headers: Object.fromEntries(response.headers) },
  };
}

function* partsOf(line: Line, maxAnswerTokens: number): Generator<LanguageModelV3StreamPart> {
  const { error, message = {}, done, prompt_eval_count: input, eval_count: output } = line;
  if (error) yield { type: 'error', error };
  if (message.thinking) yield { type: 'reasoning-delta', id: 'thinking', delta: message.thinking };
  if (message.content) yield { type: 'text-delta', id: 'content', delta: message.content };
  for (const { id, function: call } of message.tool_calls ?? []) {
    const args = JSON.stringify(call.arguments);
    yield { type: 'tool-call', toolCallId: id, toolName: call.name, input: args };
  }
  if (!done) return;
  yield {
    type: 'finish',
    finishReason: finishReasonOf(line, maxAnswerTokens),
    usage: {
      inputTokens: { total: input, noCache: input, cacheRead: undefined, cacheWrite: undefined },
      outputTokens: { total: output, text: undefined, reasoning: undefined },
    },
  };
}

/** Ollama says "length" both for a full context and for an answer that reached its own limit. */
function finishReasonOf(
  { done_reason: raw, eval_count: output }: Line,
  maxAnswerTokens: number,
): LanguageModelV3FinishReason {
  if (raw !== 'length') return { unified: raw === 'stop' ? 'stop' : 'other', raw };
  return { unified: 'length', raw: output < maxAnswerTokens ? CONTEXT_FULL : raw };
}
