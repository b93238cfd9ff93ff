import { once } from 'node:events';
import { LLMock } from '@copilotkit/aimock';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  brainAt,
  callChunk,
  chunk,
  DONE,
  plain,
  requestOf,
  sendChunks,
  serve,
  streamed,
} from './testing/wire';

const GOAL = { role: 'user', text: 'Go' } as const;

function followUp(parts) {
  const calls = parts.filter(({ type }) => type === 'call');
  const opaque = parts.find(({ type }) => type === 'opaque')?.opaque ?? null;
  return [
    GOAL,
    { role: 'assistant', text: '', calls, opaque },
    ...calls.map(({ id, name }) => ({ role: 'tool', call: id, name, status: 'ok', text: '3' })),
  ];
}

test('parallel calls, their results and a streamed answer cross the real wire format', async () => {
  const mock = new LLMock({ port: 0 });
  const usage = { prompt_tokens: 12, completion_tokens: 5 };
  const toolCalls = [
    { name: 'add', arguments: '{"a":1,"note":"é😀"}' },
    { name: 'add', arguments: '{"a":2}' },
  ];
  mock.on({ hasToolResult: true }, { content: 'It is three', usage }, { chunkSize: 4 });
  mock.on({ userMessage: 'Go' }, { toolCalls }, { chunkSize: 4 });
  await mock.start();
  onTestFinished(() => mock.stop());
  const { complete } = brainAt(`${mock.url}/v1`);

  const first = await complete();
  expect(first.filter(({ type }) => type === 'call')).toEqual([
    { type: 'call', id: expect.any(String), name: 'add', args: { a: 1, note: 'é😀' } },
    { type: 'call', id: expect.any(String), name: 'add', args: { a: 2 } },
  ]);
  expect(await complete(followUp(first))).toEqual([
    ...['It i', 's th', 'ree'].map((text) => ({ type: 'text', text })),
    { type: 'usage', usage: { input: 12, output: 5 } },
  ]);
});

test('a request goes through the given fetch, with the key and tools and no user agent', async () => {
  const { baseUrl, requests } = await serve(DONE);
  const spy = vi.fn(fetch);
  await brainAt(baseUrl, { fetch: spy, apiKey: ' secret-key\n' }).complete();
  expect([...new Headers(spy.mock.calls[0][1].headers).keys()]).toEqual([
    'authorization',
    'content-type',
  ]);
  expect(requests[0].headers.authorization).toBe('Bearer secret-key');
  expect(requests[0].body).toEqual({
    model: 'small',
    stream: true,
    stream_options: { include_usage: true },
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Go' },
    ],
    tools: [
      {
        type: 'function',
        function: { name: 'add', description: 'Adds.', parameters: { type: 'object' } },
      },
    ],
  });
});

test('malformed arguments stay a string and go back as an object; empty ones are {}', async () => {
  const { baseUrl, requests } = await serve(
    streamed(callChunk(0, 'add', '{"a":'), callChunk(1, 'add', ''), chunk({}, 'stop')),
    DONE,
  );
  const { complete } = brainAt(baseUrl);
  const parts = await complete();
  expect(parts.filter(({ type }) => type === 'call').map(({ args }) => args)).toEqual([
    '{"a":',
    {},
  ]);
  await complete(followUp(parts));
  const sent = requests[1].body.messages[2].tool_calls.map((call) =>
    JSON.parse(call.function.arguments),
  );
  expect(sent).toEqual([{ invalid_arguments: '{"a":' }, {}]);
});

test('the model can tell a rejected call from one that ran', async () => {
  const { baseUrl, requests } = await serve(DONE);
  await brainAt(baseUrl).complete([
    { role: 'tool', call: 'c', name: 'add', status: 'rejected', text: 'Keep it' },
  ]);
  expect(requests[0].body.messages[1]).toEqual({
    role: 'tool',
    tool_call_id: 'c',
    content: '[rejected] Keep it',
  });
});

const SIGNED = { extra_content: { google: { thought_signature: 'signed' } } };
const THOUGHTFUL = streamed(
  chunk({ reasoning_content: 'First ' }),
  chunk({ reasoning_content: 'add.' }),
  callChunk(0, 'add', '{}', SIGNED),
  chunk({}, 'tool_calls'),
);

test('reasoning and signatures go back to the model that gave them, and to no other', async () => {
  const { baseUrl, requests } = await serve(THOUGHTFUL, DONE);
  const parts = await brainAt(baseUrl).complete();
  expect(parts.map(({ type }) => type)).toEqual(['call', 'opaque']);
  await brainAt(baseUrl).complete(followUp(parts));
  expect(requests[1].body.messages[2]).toMatchObject({
    reasoning_content: 'First add.',
    tool_calls: [SIGNED],
  });
  await brainAt(baseUrl, { model: 'other' }).complete(followUp(parts));
  expect(JSON.stringify(requests[2].body)).not.toMatch(/First|signed/);
});

test('a server that does not take reasoning back is asked again without it', async () => {
  const refusal = plain(400, { error: { message: "property 'reasoning_content' is unsupported" } });
  const { baseUrl, requests } = await serve(THOUGHTFUL, refusal, DONE);
  const { complete } = brainAt(baseUrl);
  expect(await complete(followUp(await complete()))).toEqual([
    { type: 'restart' },
    { type: 'text', text: 'Done' },
  ]);
  expect(requests[2].body.messages[2]).not.toHaveProperty('reasoning_content');
});

test.each(['abort', 'return'])(
  '%s in mid-answer closes the connection, with no retry',
  async (how) => {
    let closed: Promise<unknown>;
    const { baseUrl, requests } = await serve((response) => {
      closed = once(response, 'close');
      sendChunks(response, [chunk({ content: 'Half' })]);
    });
    const stop = new AbortController();
    const parts = brainAt(baseUrl).brain.complete(requestOf(), stop.signal)[Symbol.asyncIterator]();
    expect((await parts.next()).value).toEqual({ type: 'text', text: 'Half' });
    if (how === 'abort') {
      stop.abort(new Error('Stopped'));
      await expect(parts.next()).rejects.toThrow('Stopped');
    } else {
      await parts.return();
    }
    await closed;
    expect(requests).toHaveLength(1);
  },
);
