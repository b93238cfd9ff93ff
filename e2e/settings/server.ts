import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base } from '../desktop/fixtures';

export const KEY = 'sk-right-for-this-test';
const MODEL_COUNT = 300;

interface ModelServer {
  origin: string;
  /** The `authorization` of each request, in order. */
  keys: string[];
  /** Each pull stays half done until the test ends it. */
  pulls: ServerResponse[];
}

const MODELS = Array.from({ length: MODEL_COUNT }, (_, index) => ({
  id: `maker/model-${index}`,
  context_length: 100_000 + index,
  pricing: { prompt: '0.000003', completion: '0.000015' },
  supported_parameters: ['tools'],
}));

/** A loopback server that lists models as OpenRouter does under /v1, and is an Ollama under /api. */
export const test = base.extend<{ server: ModelServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use): Promise<void> => {
    const keys: string[] = [];
    const pulls: ServerResponse[] = [];
    const server = createServer(({ method, url, headers }, response) => {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader(
        'access-control-allow-headers',
        headers['access-control-request-headers'] ?? '',
      );
      response.setHeader('content-type', 'application/json');
      const send = (status: number, body: unknown): void =>
        void response.writeHead(status).end(JSON.stringify(body));
      if (method === 'OPTIONS') return send(200, {});
      keys.push(headers.authorization ?? '');
      if (url === '/api/tags') return send(200, { models: [] });
      if (url === '/api/pull') {
        pulls.push(response);
        response.write(
          `${JSON.stringify({ status: 'pulling 1', digest: '1', total: 100, completed: 50 })}\n`,
        );
        return;
      }
      if (headers.authorization === `Bearer ${KEY}`)
        return send(200, { data: url === '/v1/key' ? {} : MODELS });
      send(401, { error: { message: 'Unknown credentials' } });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({
      origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      keys,
      pulls,
    });
    server.closeAllConnections();
    server.close();
  },
});
