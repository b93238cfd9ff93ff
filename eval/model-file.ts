import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';

/** Offers one GGUF file on loopback, since a tab downloads its model from an address. */
export async function serveModelFile(path: string): Promise<{ url: string; close(): void }> {
  const { size } = statSync(path);
  const server = createServer((request, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-length': size });
    if (request.method === 'GET') createReadStream(path).pipe(response);
    else response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const name = encodeURIComponent(basename(path, '.gguf'));
  return { url: `http://127.0.0.1:${port}/${name}.gguf`, close: () => server.close() };
}
