import { expect, test, vi } from 'vitest';
import { askForLoopback } from './local-network';

test.each([
  ['http://localhost:8080/v1', 'atrium.example', ['http://localhost:8080']],
  ['http://127.0.0.1:8080/v1?x=1', 'atrium.example', ['http://127.0.0.1:8080']],
  ['http://[::1]:8080', 'atrium.example', ['http://[::1]:8080']],
  ['http://localhost:8080', '127.0.0.1', []],
  ['https://localhost.example/v1', 'atrium.example', []],
])('for %s, a page on %s asks %j, and goes on if that fails', async (server, page, asked) => {
  const send = vi.fn<typeof fetch>().mockRejectedValue(new TypeError('Failed to fetch'));
  await askForLoopback(new URL(server), page, send);
  expect(send.mock.calls).toEqual(
    asked.map((origin) => [
      origin,
      expect.objectContaining({ mode: 'no-cors', credentials: 'omit' }),
    ]),
  );
});
