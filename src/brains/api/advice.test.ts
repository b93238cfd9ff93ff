import { expect, test } from 'vitest';
import { Refusal } from '../../core/errors';
import { listModels } from './index';
import { brainAt, DONE, plain, serve, streamed } from './testing/wire';

const said = (status, message, code?) => plain(status, { error: { message, code } });

test.each([
  ['needs an API key', said(401, 'Unauthorized')],
  ['needs an API key', plain(400, [{ error: { message: 'API key not valid.' } }])],
  ['denied access', plain(403, '')],
  ['does not have this model', said(404, 'model "small" not found, try pulling it first')],
  ['out of credit', said(429, 'You exceeded your quota', 'insufficient_quota')],
  ["fits the model's context", said(400, 'Too many', 'context_length_exceeded')],
  [
    "fits the model's context",
    plain(500, { error: 'The prompt is greater than the context length' }),
  ],
  [
    "fits the model's context",
    streamed({ error: { message: 'exceeds the available context size' } }),
  ],
  ['cannot call tools', said(400, 'small does not support tools')],
  ['Check the address', plain(404, '404 page not found')],
  ['HTTP 422: Odd field', plain(422, { detail: 'Odd field' })],
])('"%s" is said without a retry (%#)', async (message, reply) => {
  const { baseUrl, requests } = await serve(reply);
  const error = await brainAt(baseUrl)
    .complete()
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toContain(message);
  expect(requests).toHaveLength(1);
});

test('a key that the server echoes is masked', async () => {
  const { baseUrl } = await serve(said(401, 'Incorrect API key: canary-12345'));
  const failing = brainAt(baseUrl, { apiKey: 'canary-12345' }).complete();
  await expect(failing).rejects.toThrow(/refused the API key.*Incorrect API key: \[key\]\)$/);
});

test('a network error names all three causes', async () => {
  const { baseUrl } = await serve((response) => response.destroy());
  const causes = /may be down.*CORS.*local network/;
  await expect(brainAt(baseUrl).complete()).rejects.toThrow(causes);
  await expect(listModels({ baseUrl, apiKey: null, fetch })).rejects.toThrow(causes);
});

test.each([
  plain(404, 'Not found'),
  plain(200, '<!doctype html>', { 'content-type': 'text/html' }),
  plain(200, { error: 'Unexpected endpoint or method.' }),
])('a missing /v1 gets the address to try (%#)', async (reply) => {
  const { origin } = await serve(reply);
  await expect(brainAt(origin).complete()).rejects.toThrow(`try ${origin}/v1`);
  await expect(listModels({ baseUrl: origin, apiKey: null, fetch })).rejects.toThrow(
    `try ${origin}/v1`,
  );
});

test.each([
  ['/v1/', '/v1/chat/completions'],
  ['/v1/chat/completions/ ', '/v1/chat/completions'],
  ['//v1/models', '/v1/chat/completions'],
  ['/ai/chat/completions?api-version=2', '/ai/chat/completions?api-version=2'],
])('the address "%s" leads to %s', async (typed, path) => {
  const { origin, requests } = await serve(DONE);
  await brainAt(`${origin}${typed}`).complete();
  expect(requests[0].url).toBe(path);
});

test('an address or key that cannot be sent is refused before any request', async () => {
  const { baseUrl, requests } = await serve(DONE);
  const list = (address, apiKey = null) => listModels({ baseUrl: address, apiKey, fetch });
  await expect(list(baseUrl.replace('http://', ''))).rejects.toThrow('must start with http');
  await expect(list(baseUrl.replace('//', '//me:word@'))).rejects.toThrow('user name');
  await expect(list(baseUrl, 'sk-12…')).rejects.toThrow('Copy it again');
  expect(requests).toEqual([]);
});

test('models are listed in order, with the key', async () => {
  const { baseUrl, requests } = await serve(plain(200, { data: [{ id: 'b' }, { id: 'a' }] }));
  expect(await listModels({ baseUrl: `${baseUrl}/`, apiKey: 'key', fetch })).toEqual([
    { id: 'a' },
    { id: 'b' },
  ]);
  expect(requests[0]).toMatchObject({
    url: '/v1/models',
    headers: { authorization: 'Bearer key' },
  });
});
