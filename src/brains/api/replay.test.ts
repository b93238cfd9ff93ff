import { expect, test } from 'vitest';
import { PROVIDER_IDS } from '../../core/providers';
import { createHarness } from '../../kernel/testing/harness';
import {
  afterTurn,
  anthropicStream,
  anthropicText,
  geminiStream,
  meet,
  openAiStream,
} from './testing/streams';
import { callChunk, chunk, plain, requestOf, streamed } from './testing/wire';

const thinking = (text, signature) => [
  { type: 'thinking', thinking: '' },
  { type: 'thinking_delta', thinking: text },
  { type: 'signature_delta', signature },
];
const toolUse = (id) => [
  { type: 'tool_use', id, name: 'add', input: {} },
  { type: 'input_json_delta', partial_json: '{"a":1}' },
];
const INTERLEAVED = anthropicStream(
  [
    thinking('First.', 'one'),
    anthropicText('Adding. '),
    toolUse('toolu_1'),
    [{ type: 'redacted_thinking', data: 'sealed' }],
    thinking('', 'two'),
    anthropicText('Again.'),
    toolUse('toolu_2'),
  ],
  'tool_use',
);

test('Anthropic gets its blocks back unchanged and in order, behind a cached prefix', async () => {
  const { complete, requests } = await meet('anthropic', [INTERLEAVED]);
  await complete(afterTurn(await complete()));
  const { headers, body } = requests[1];
  expect(body.messages[1].content).toEqual([
    { type: 'thinking', thinking: 'First.', signature: 'one' },
    { type: 'text', text: 'Adding. ' },
    { type: 'tool_use', id: 'toolu_1', name: 'add', input: { a: 1 } },
    { type: 'redacted_thinking', data: 'sealed' },
    { type: 'thinking', thinking: '', signature: 'two' },
    { type: 'text', text: 'Again.' },
    { type: 'tool_use', id: 'toolu_2', name: 'add', input: { a: 1 } },
  ]);
  const cached = { cache_control: { type: 'ephemeral' } };
  expect(body).toMatchObject({ ...cached, system: [cached], max_tokens: 32_000 });
  expect(body).not.toHaveProperty('thinking');
  expect(headers['anthropic-dangerous-direct-browser-access']).toBe('true');
});

test('stale thinking is first left to Anthropic to drop, then left out, then an error', async () => {
  const stale = plain(400, {
    error: { message: 'The block is bound to a different conversation' },
  });
  const { complete, requests } = await meet('anthropic', [INTERLEAVED, stale, stale, stale]);
  await expect(complete(afterTurn(await complete()))).rejects.toThrow('different conversation');
  const sent = requests.map(({ body }) => [body.thinking, JSON.stringify(body).includes('sealed')]);
  expect(sent.slice(1)).toEqual([
    [undefined, true],
    [{ block_binding: { prefix_mismatch_behavior: 'drop_block' } }, true],
    [undefined, false],
  ]);
});

test('OpenAI stores nothing, and gets its encrypted reasoning back', async () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', encrypted_content: 'sealed' };
  const call = { type: 'function_call', call_id: 'call_1', name: 'add', arguments: '{}' };
  const turn = openAiStream(reasoning, { ...call, id: 'fc_1' });
  const { complete, requests } = await meet('openai', [turn], { model: 'gpt-5' });
  await complete(afterTurn(await complete()));
  expect(requests[1].body).toMatchObject({
    store: false,
    include: ['reasoning.encrypted_content'],
    tools: [{ strict: false }],
    input: [{}, {}, reasoning, call, { call_id: 'call_1', output: '3' }],
  });
});

test('Gemini gets its signature back, and parallel results in one message', async () => {
  const call = (a) => ({ functionCall: { name: 'add', args: { a } } });
  const turn = [{ ...call(1), thoughtSignature: 'signed' }, call(2)];
  const { complete, requests } = await meet('gemini', [geminiStream(turn)], { model: 'gemini-3' });
  await complete(afterTurn(await complete()));
  const result = { functionResponse: { name: 'add' } };
  expect(requests[1].body.contents).toMatchObject([
    {},
    { parts: turn },
    { parts: [result, result] },
  ]);
});

test('OpenRouter gets its reasoning details back, each joined from its pieces', async () => {
  const text = (index, fields) => ({ type: 'reasoning.text', index, ...fields });
  const sealed = { type: 'reasoning.encrypted', data: 'sealed', id: 'call-0' };
  const pieces = [text(0, { text: 'Fi' }), text(0, { text: 'rst' }), text(0, { signature: 'one' })];
  const second = text(1, { text: 'Next', signature: 'two' });
  const turn = streamed(
    ...[...pieces, second].map((piece) =>
      chunk({ reasoning: piece.text, reasoning_details: [piece] }),
    ),
    callChunk(0, 'add', '{}'),
    chunk({ reasoning_details: [sealed] }, 'tool_calls'),
  );
  const { complete, requests } = await meet('openrouter', [turn]);
  await complete(afterTurn(await complete()));
  const sent = requests[1].body.messages[2];
  expect(sent.reasoning_details).toEqual([
    text(0, { text: 'First', signature: 'one' }),
    second,
    sealed,
  ]);
  expect(sent).not.toHaveProperty('reasoning_content');
});

const FOREIGN_CALL = { id: 'functions.add:0', name: 'my.add', args: {} };
const EMPTY_RESULT = {
  role: 'tool',
  call: FOREIGN_CALL.id,
  name: 'my.add',
  status: 'ok',
  text: '',
};
const UNTIDY = [
  { role: 'user', text: 'Go' },
  { role: 'assistant', text: '', calls: [], opaque: null },
  { role: 'user', text: ' ' },
  {
    role: 'assistant',
    text: '\n',
    calls: [FOREIGN_CALL, FOREIGN_CALL],
    opaque: { source: 'other' },
  },
  EMPTY_RESULT,
  EMPTY_RESULT,
];

test.each(PROVIDER_IDS)('%s gets valid ids, no empty message and a stable prefix', async (id) => {
  const { complete, requests } = await meet(id, []);
  await complete(UNTIDY);
  await complete([...UNTIDY, ...UNTIDY.slice(3)]);
  const [first, second] = requests.map(({ body: { messages, input, contents, ...rest } }) => ({
    history: messages ?? input ?? contents,
    rest,
  }));
  expect(second.history.slice(0, first.history.length)).toEqual(first.history);
  expect(second.rest).toEqual(first.rest);
  const sent = JSON.stringify(first.history);
  expect(sent.match(/call\d{5}/g)).toEqual(['call00000', 'call00001', 'call00000', 'call00001']);
  expect(sent.match(/\(nothing\)/g)).toHaveLength(4);
  expect(sent).not.toContain('.add');
});

test("the real tools' schemas use only keywords that every provider takes, and keep free keys", async () => {
  const tools = await (await createHarness()).listTools();
  const { brain, requests } = await meet('gemini', []);
  for await (const _ of brain.complete({ ...requestOf(), tools }, new AbortController().signal));
  const declared = requests[0].body.tools[0].functionDeclarations;
  expect(declared.map(({ name }) => name)).toEqual(tools.map(({ name }) => name));
  for (const { name, parametersJsonSchema: schema } of declared) {
    expect(name).toMatch(/^[a-z][\w-]{0,63}$/);
    expect(schema).toMatchObject({ type: 'object', properties: {} });
    expect(JSON.stringify(schema)).not.toMatch(/"(\$\w+|propertyNames|const|oneOf|allOf)":/);
    // Ollama's templates read each argument's type.
    for (const argument of Object.values(schema.properties))
      expect(argument.type ?? argument.anyOf, name).toBeDefined();
  }
  const query = declared.find(({ name }) => name === 'query_table').parametersJsonSchema;
  expect(query.properties.tables.additionalProperties).toEqual({ type: 'string' });
}, 60_000);
