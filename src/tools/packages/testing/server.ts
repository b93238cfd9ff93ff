import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestWheel } from './wheels';

function jsonPage(wheels: TestWheel[]) {
  const files = wheels.map(({ fileName, sha256, listing }) => ({
    filename: fileName,
    url: `../../files/${fileName}`,
    hashes: listing.sha256 === '' ? {} : { sha256: listing.sha256 ?? sha256 },
    'requires-python': listing.requiresPython ?? null,
    yanked: listing.yanked ?? false,
  }));
  return JSON.stringify({ meta: { 'api-version': '1.0' }, files });
}

function htmlPage(wheels: TestWheel[]) {
  const links = wheels.map(({ fileName, sha256, listing }) => {
    const python = (listing.requiresPython ?? '').replace('>', '&gt;').replace('<', '&lt;');
    const yanked = listing.yanked ? ' data-yanked=""' : '';
    return `<a href="/files/${fileName}#sha256=${sha256}" data-requires-python="${python}"${yanked}>${fileName}</a><br>`;
  });
  return `<!DOCTYPE html><html><body>${links.join('\n')}</body></html>`;
}

/** On loopback: a simple index under `/simple/`, and every wheel under any other folder. */
export async function serveWheels(wheels: TestWheel[], form: 'json' | 'html' = 'json') {
  const heard: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    heard.push(url);
    response.setHeader('access-control-allow-origin', '*');
    const releases = wheels.filter(({ name }) => url === `/simple/${name}/`);
    const wheel = wheels.find(({ fileName }) => url.endsWith(`/${fileName}`));
    if (releases.length === 0) {
      response.writeHead(wheel ? 200 : 404).end(wheel?.bytes);
    } else if (form === 'json') {
      response.setHeader('content-type', 'application/vnd.pypi.simple.v1+json');
      response.end(jsonPage(releases));
    } else {
      response.setHeader('content-type', 'text/html');
      response.end(htmlPage(releases));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    heard,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
