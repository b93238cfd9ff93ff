import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createNetwork, fetchOnly } from './network';

const LIMITS = { maxBytes: 1000, timeoutMs: 60_000 };

async function serve(respond) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    respond(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

function networkTo(origin) {
  const vault = new Map([[origin, 'the-key']]);
  return createNetwork({ origins: [origin], signal: new AbortController().signal, vault, fetch });
}

test('a tool reaches only its own origins, and the key goes only when it asks', async () => {
  const [own, other] = [
    await serve((response) => response.end('ok')),
    await serve((response) => response.end()),
  ];
  const network = networkTo(own.origin);
  await expect(network.request(other.origin, LIMITS)).rejects.toThrow('not allowed');
  await expect(fetchOnly(own.origin, fetch)(other.origin)).rejects.toThrow('not allowed');
  await network.request(own.origin, LIMITS);
  await network.request(own.origin, { ...LIMITS, withKey: true });
  expect(own.requests.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
    'Bearer the-key',
  ]);
  expect(other.requests).toEqual([]);
});

test('a redirect to another site gives no content, and is not followed with a key or by a brain', async () => {
  const other = await serve((response) => response.end('secret'));
  const own = await serve((response) =>
    response.writeHead(302, { location: `${other.origin}/x` }).end(),
  );
  const network = networkTo(own.origin);
  await expect(network.request(own.origin, { ...LIMITS, withKey: true })).rejects.toThrow(
    'could not be reached',
  );
  await expect(fetchOnly(own.origin, fetch)(own.origin, { redirect: 'follow' })).rejects.toThrow();
  expect(other.requests).toEqual([]);
  await expect(network.request(own.origin, LIMITS)).rejects.toThrow(
    `redirects to another site: ${other.origin}/x`,
  );
});

test('a body past the limit is refused without waiting for its end', async () => {
  const { origin } = await serve((response) => response.write('x'.repeat(2000)));
  await expect(networkTo(origin).request(origin, LIMITS)).rejects.toThrow(
    'over the limit of 1,000 bytes',
  );
});

test('a server that never answers runs into the time limit', async () => {
  const { origin } = await serve(() => {});
  await expect(networkTo(origin).request(origin, { ...LIMITS, timeoutMs: 1 })).rejects.toThrow(
    'did not answer in time',
  );
});
