import { expect, test } from 'vitest';
import { MAX_ATTEMPTS, sleep } from './retry';
import {
  brainAt,
  callChunk,
  chunk,
  DONE,
  plain,
  sendChunks,
  serve,
  streamed,
} from './testing/wire';

const HALF = [chunk({ content: 'Half' }), callChunk(0, 'delete', '{"path":"a"}')];

test.each([
  ['a rate limit', plain(429, { error: { message: 'Slow down' } })],
  ['a gateway fault', plain(502, '<html>Bad gateway</html>')],
  ['a stream that just ends', streamed(...HALF)],
  [
    'a dropped connection',
    (response) => {
      sendChunks(response, HALF);
      response.write('\n', () => response.destroy());
    },
  ],
  [
    'an error inside the stream',
    streamed(...HALF, { error: { message: 'Overloaded', code: 529 } }),
  ],
  ['an unknown finish', streamed(...HALF, chunk({}, 'abort'))],
  ['calls that are announced but missing', streamed(chunk({ content: 'Half' }, 'tool_calls'))],
])('%s restarts the completion, and none of its calls gets out', async (_, failure) => {
  const parts = await brainAt((await serve(failure, DONE)).baseUrl).complete();
  expect(parts.slice(-2)).toEqual([{ type: 'restart' }, { type: 'text', text: 'Done' }]);
  expect(parts.map(({ type }) => type)).not.toContain('call');
});

test('retries are bounded and their waits grow', async () => {
  const { baseUrl, requests } = await serve(streamed(...HALF));
  const { complete, waits } = brainAt(baseUrl);
  await expect(complete()).rejects.toThrow('broke off');
  expect(requests).toHaveLength(MAX_ATTEMPTS);
  expect(waits.map((wait) => Math.floor(Math.log2(wait / 500)))).toEqual([0, 1, 2, 3]);
});

test('Retry-After is honoured, unless it is too long to wait in silence', async () => {
  const limited = (seconds) => plain(429, '', { 'retry-after': seconds });
  const { complete, waits } = brainAt((await serve(limited('20'), limited('3600'))).baseUrl);
  await expect(complete()).rejects.toThrow('limiting requests');
  expect(waits).toHaveLength(1);
  expect(waits[0]).toBeGreaterThan(20_000);
});

test.each([
  ['length', 'length limit'],
  ['model_length', 'length limit'],
  ['content_filter', 'content filter'],
])('a "%s" finish is no answer, and is not retried', async (reason, message) => {
  const { complete, parts } = brainAt((await serve(streamed(...HALF, chunk({}, reason)))).baseUrl);
  await expect(complete()).rejects.toThrow(message);
  expect(parts).toEqual([{ type: 'text', text: 'Half' }]);
});

test('Stop ends a wait at once', async () => {
  const stop = new AbortController();
  const waiting = sleep(3_600_000, stop.signal);
  stop.abort(new Error('Stopped'));
  await expect(waiting).rejects.toThrow('Stopped');
});
