import { expect, test } from 'vitest';
import { ContextOverflow } from '../../core/errors';
import { anthropicStream, anthropicText, geminiStream, lines, meet } from './testing/streams';
import { chunk, plain, streamed } from './testing/wire';

const said = (status, message, more = {}) => plain(status, { error: { message, ...more } });
const quota = (quotaId) =>
  said(429, 'You exceeded your current quota', {
    details: [{ violations: [{ quotaId }] }, { retryDelay: '37s' }],
  });
const openAiError = (code) =>
  streamed({ type: 'error', sequence_number: 1, error: { type: code, code, message: 'No' } });
const OVERLOADED = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };

test.each([
  ['openai', openAiError('context_length_exceeded')],
  ['openai', said(429, 'Request too large for small on tokens per min (TPM)')],
  ['anthropic', said(400, 'prompt is too long: 213462 tokens > 200000 maximum')],
  ['anthropic', said(400, 'input length and `max_tokens` exceed context limit')],
  ['anthropic', plain(413, '')],
  ['anthropic', anthropicStream([anthropicText('Half')], 'model_context_window_exceeded')],
  ['gemini', said(400, 'The input token count (9) exceeds the maximum')],
  ['openrouter', streamed({ error: { code: 400, message: 'maximum context length is 8 tokens' } })],
  ['ollama', plain(400, { error: 'the input length exceeds the context length' })],
  ['ollama', lines({ done: true, done_reason: 'length', eval_count: 12 })],
])('an overflow at %s is thrown as one (%#)', async (provider, reply) => {
  await expect((await meet(provider, [reply])).complete()).rejects.toThrow(ContextOverflow);
});

test.each([
  ['openai', 'out of credit', openAiError('insufficient_quota')],
  ['anthropic', 'spending limit', said(400, 'You have reached your specified API usage limits.')],
  ['anthropic', 'from a browser', said(401, 'CORS requests are not allowed for this Organization')],
  ['gemini', "Today's quota", quota('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
  ['openrouter', "Today's quota", said(429, 'Rate limit exceeded: free-models-per-day')],
  [
    'openrouter',
    'out of credit',
    streamed({ ...chunk({}, 'error'), error: { code: 402, message: 'No' } }),
  ],
  ['ollama', 'marks with "tools"', plain(400, { error: 'small does not support tools' })],
  ['ollama', 'too little memory', plain(500, { error: 'model requires more system memory' })],
  ['ollama', 'length limit', lines({ done: true, done_reason: 'length', eval_count: 4096 })],
])('%s says "%s" without a retry', async (provider, message, reply) => {
  await expect((await meet(provider, [reply])).complete()).rejects.toThrow(message);
});

test.each([
  ['anthropic', 0, plain(529, OVERLOADED)],
  ['anthropic', 0, streamed(OVERLOADED)],
  ['openai', 0, openAiError('server_error')],
  ['openai', 20, said(429, 'Rate limit reached. Please try again in 20s.')],
  ['gemini', 37, quota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier')],
  ['gemini', 0, streamed({ error: { code: 503, status: 'UNAVAILABLE', message: 'Busy' } })],
  ['gemini', 0, geminiStream([], 'MALFORMED_FUNCTION_CALL')],
  ['openrouter', 0, streamed({ ...chunk({}, 'error'), error: { code: 502, message: 'Down' } })],
  ['ollama', 0, lines({ message: { content: 'Half' } }, { error: 'error parsing tool call' })],
])('%s is asked again after %i s and a short backoff (%#)', async (provider, seconds, reply) => {
  const { complete, waits } = await meet(provider, [reply]);
  await complete();
  expect(waits.map((wait) => Math.floor(wait / 1000))).toEqual([seconds]);
});

const PRICE = { input: 4, output: 20, cachedInput: 0.4 };

test('cost counts fresh, cached and cache-written tokens each at its rate', async () => {
  const cache = { cache_read_input_tokens: 1000, cache_creation_input_tokens: 200 };
  const reply = anthropicStream([anthropicText('Done')], 'end_turn', cache);
  const usageAt = async (price) =>
    (await (await meet('anthropic', [reply], { price })).complete()).at(-1).usage;
  const tokens = { input: 1300, output: 10, cached: 1000 };
  expect(await usageAt(undefined)).toEqual(tokens);
  expect(await usageAt(PRICE)).toEqual({ ...tokens, dollars: expect.closeTo(0.002, 9) });
});

test.each([
  [0.5, false],
  [2.5, true],
])("OpenRouter's own figure wins over the price: $%d", async (dollars, is_byok) => {
  const cost = { cost: 0.5, is_byok, cost_details: { upstream_inference_cost: 2 } };
  const usage = { prompt_tokens: 9, completion_tokens: 1, ...cost };
  const reply = streamed(chunk({ content: 'Done' }, 'stop'), { choices: [], usage });
  const parts = await (await meet('openrouter', [reply], { price: PRICE })).complete();
  expect(parts.at(-1).usage).toEqual({ input: 9, output: 1, dollars });
});

test.each([
  [undefined, 8192],
  [2048, 2048],
  [1_000_000, 131_072],
])('with a context of %s, Ollama is told %i and may not truncate', async (contextTokens, size) => {
  const { brain, complete, requests } = await meet('ollama', [], { contextTokens });
  await complete();
  expect(brain.contextTokens).toBe(size);
  expect(requests[0]).toMatchObject({
    url: '/api/chat',
    body: { truncate: false, shift: false, options: { num_ctx: size } },
  });
});
