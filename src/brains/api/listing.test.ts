import { once } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { listModels, pullOllamaModel } from './index';
import { lines } from './testing/streams';
import { plain, serve } from './testing/wire';

afterEach(() => vi.unstubAllGlobals());

async function list(provider, ...bodies) {
  const { baseUrl, requests } = await serve(...bodies.map((body) => plain(200, body)));
  return { models: await listModels({ provider, baseUrl, apiKey: 'key', fetch }), requests };
}

test("Anthropic's list is read to its last page", async () => {
  const { models, requests } = await list(
    'anthropic',
    { data: [{ id: 'b', max_input_tokens: 200_000 }], has_more: true, last_id: 'b' },
    { data: [{ id: 'a', max_input_tokens: null }], has_more: false, last_id: 'a' },
  );
  expect(models).toEqual([{ id: 'a' }, { id: 'b', contextTokens: 200_000 }]);
  expect(requests[1]).toMatchObject({
    url: '/v1/models?limit=1000&after_id=b',
    headers: { 'x-api-key': 'key', 'anthropic-dangerous-direct-browser-access': 'true' },
  });
});

test("Gemini's list is read to its last page, without models that cannot answer", async () => {
  const embedder = { name: 'models/e', supportedGenerationMethods: ['embedContent'] };
  const { models, requests } = await list(
    'gemini',
    { models: [embedder], nextPageToken: 'a+b' },
    { models: [{ name: 'models/g', inputTokenLimit: 32_768 }] },
  );
  expect(models).toEqual([{ id: 'g', contextTokens: 32_768 }]);
  expect(requests[1].url).toBe('/v1/models?pageSize=1000&pageToken=a%2Bb');
  await expect(list('gemini', { models: [], nextPageToken: 'again' })).rejects.toThrow('not end');
});

test("OpenRouter's prices are for a million tokens, and absent where they vary", async () => {
  const pricing = { prompt: '0.000003', completion: '0.000015', input_cache_read: '0.0000003' };
  const data = [
    { id: 'a', context_length: 8192, pricing },
    { id: 'auto', pricing: { prompt: '-1', completion: '-1' } },
    { id: 'free', pricing: { prompt: '0', completion: '0' } },
  ];
  expect((await list('openrouter', { data: {} }, { data })).models).toEqual([
    { id: 'a', contextTokens: 8192, price: { input: 3, output: 15, cachedInput: 0.3 } },
    { id: 'auto' },
    { id: 'free', price: { input: 0, output: 0 } },
  ]);
});

test("OpenRouter's public list does not vouch for a key", async () => {
  const { baseUrl } = await serve((response) =>
    (response.req.url === '/v1/key' ? plain(401, '') : plain(200, { data: [] }))(response),
  );
  const listing = listModels({ provider: 'openrouter', baseUrl, apiKey: 'wrong', fetch });
  await expect(listing).rejects.toThrow('refused the API key');
});

test("Ollama's sizes come from the list or from the model, and are bounded", async () => {
  const models = [
    { name: 'new', details: { context_length: 262_144 } },
    { name: 'embedder', details: { context_length: 2048 }, capabilities: ['embedding'] },
    { name: 'old' },
  ];
  const shown = { model_info: { 'general.architecture': 'llama', 'llama.context_length': 4096 } };
  expect((await list('ollama', { models }, shown)).models).toEqual([
    { id: 'new', contextTokens: 32_768 },
    { id: 'old', contextTokens: 4096 },
  ]);
});

test.each([
  [/is up.*add https:\/\/desk.example to OLLAMA_ORIGINS/, true, 'granted'],
  [/^The browser does not let/, false, 'denied'],
  [/^Nothing answers/, false, 'granted'],
  [/may be down.*CORS.*local network/, false, 'prompt'],
  [/may be down.*CORS.*local network/, null, 'granted'],
])(
  'an unreachable server is explained as %s (answers: %s, permission: %s)',
  async (message, answers, state) => {
    vi.stubGlobal('location', new URL('https://desk.example'));
    vi.stubGlobal('navigator', { permissions: { query: async () => ({ state }) } });
    const { baseUrl } = await serve((response) => response.destroy());
    const probe =
      answers === null ? undefined : () => (answers ? Promise.resolve() : Promise.reject());
    const listing = listModels({ provider: 'ollama', baseUrl, apiKey: null, fetch, probe });
    await expect(listing).rejects.toThrow(message);
  },
);

async function pull(reply, onProgress = () => {}, signal = new AbortController().signal) {
  const { baseUrl, requests } = await serve(reply);
  await pullOllamaModel(
    { baseUrl, apiKey: null, fetch },
    'ollama run small:1b',
    onProgress,
    signal,
  );
  return requests[0];
}

test('a pull reports its progress over all layers', async () => {
  const fractions = [];
  const reply = lines(
    { status: 'pulling manifest' },
    { digest: 'a', total: 80, completed: 40 },
    { digest: 'a', total: 80, completed: 80 },
    { digest: 'b', total: 20 },
    { status: 'success' },
  );
  const request = await pull(reply, ({ fraction }) => fractions.push(fraction));
  expect(fractions).toEqual([null, 0.5, 1, 0.8]);
  expect(request).toMatchObject({ url: '/api/pull', body: { model: 'small:1b' } });
});

test.each([
  ['has no model "small:1b"', lines({ error: 'pull model manifest: file does not exist' })],
  ['broke off', lines({ digest: 'a', total: 80, completed: 80 })],
])('a pull that fails says so: %s', async (message, reply) => {
  await expect(pull(reply)).rejects.toThrow(message);
});

test('cancelling a pull closes its connection', async () => {
  const stop = new AbortController();
  let closed: Promise<unknown>;
  const endless = (response) => {
    closed = once(response, 'close');
    response.write('{"status":"pulling manifest"}\n');
  };
  const pulling = pull(endless, () => stop.abort(new Error('Cancelled')), stop.signal);
  await expect(pulling).rejects.toThrow('Cancelled');
  await closed;
});
