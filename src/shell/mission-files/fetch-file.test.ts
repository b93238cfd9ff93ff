import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fetchMissionFile, parseAddress } from './fetch-file';

const CHUNK = Buffer.alloc(4 * 1024 * 1024, 'P');

const server = createServer((request, response) => {
  const name = request.url.slice(1);
  if (name === 'file') response.end('PK');
  else if (name === 'page') response.end('\uFEFF\n<!doctype html>');
  else if (name === 'huge') response.writeHead(200, { 'content-length': 2 ** 30 }).write('PK');
  else if (name === 'endless') response.on('drain', () => response.write(CHUNK)).write(CHUNK);
  else if (name === 'broken') response.write('PK', () => response.destroy());
  else if (name === 'closed') response.destroy();
  else response.writeHead(Number(name)).end();
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => server.close().closeAllConnections());

const get = (name: string) =>
  fetchMissionFile(
    parseAddress(name, `http://127.0.0.1:${server.address().port}/`),
    new AbortController().signal,
    () => {},
  );

test('a relative address gives its bytes', async () => {
  expect(await get('file')).toEqual(new TextEncoder().encode('PK'));
});

test.each([
  ['404', 'has no file at this address'],
  ['403', 'only to those who sign in'],
  ['500', 'answered with an error (500)'],
  ['page', 'gives a web page'],
  ['closed', 'CORS'],
  ['broken', 'broke off'],
  ['huge', 'at most 256 MB'],
  ['endless', 'at most 256 MB'],
])('%s gets its advice', async (name, advice) => {
  await expect(get(name)).rejects.toThrow(advice);
});

test.each([
  ['javascript:alert(1)', 'must start with http'],
  ['data:,PK', 'must start with http'],
  ['http://', 'must start with http'],
  ['https://me:secret@example.com/a.atrium', 'a name or a password'],
])('%s is never fetched', (address, cause) => {
  expect(() => parseAddress(address, 'https://example.com/')).toThrow(cause);
});
