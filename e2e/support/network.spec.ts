import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base, expect } from './index';

// The outside is played by the test's own server under another name, which Chromium would resolve
// to loopback: should the block fail, still nothing leaves the machine.
const test = base.extend<{ site: { outside: string; arrivals: string[] } }>({
  site: async ({ page }, use) => {
    const arrivals: string[] = [];
    const server = createServer((request, response) => {
      if (request.headers.host === outside) arrivals.push(request.url ?? '');
      if (request.url === '/away') response.writeHead(302, { location: `http://${outside}/moved` });
      response.end('A page');
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const outside = `outside.localhost:${port}`;
    await page.goto(`http://127.0.0.1:${port}/`);
    await use({ outside, arrivals });
    server.closeAllConnections();
    server.close();
  },
});

test('outside requests of pages and workers are blocked and recorded', async ({
  page,
  site,
  outsideRequests,
}) => {
  await page.evaluate(async (host) => {
    await fetch(`http://${host}/page`).catch(() => {});
    await fetch('/away').catch(() => {});
    await new Promise((done) =>
      new WebSocket(`ws://${host}/socket`).addEventListener('close', done),
    );
    const code = `fetch('http://${host}/worker').catch(() => {}).then(() => postMessage(0))`;
    const worker = new Worker(URL.createObjectURL(new Blob([code])));
    await new Promise((done) => worker.addEventListener('message', done));
  }, site.outside);

  await expect
    .poll(() => outsideRequests.map((url) => new URL(url).pathname).sort())
    .toEqual([expect.stringMatching(/away|moved/), '/page', '/socket', '/worker']);
  expect(site.arrivals).toEqual([]);
  outsideRequests.splice(0);
});

test('uncaught errors are recorded', async ({ page, pageErrors }) => {
  await page.evaluate(() => void Promise.reject(new Error('planted')));
  await expect.poll(() => pageErrors).toEqual([expect.stringContaining('planted')]);
  pageErrors.splice(0);
});
