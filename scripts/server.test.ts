import { expect, onTestFinished, test } from 'vitest';
import { checkPortIsFree, parsePort, serveFolder } from './server.js';
import { makeFolder } from './testing/folder';

test('the port is 4280 unless one is given', () => {
  expect(parsePort([])).toBe(4280);
  expect(parsePort(['--port', '0'])).toBe(0);
  expect(parsePort(['--port=5000'])).toBe(5000);
});

test.each(['--port', '--port abc', '--port 70000', '--port=', '--prot 1', '5000'])(
  '"%s" is answered with the right form',
  (line) => expect(() => parsePort(line.split(' '))).toThrow('npm start -- --port N'),
);

test('a build is served as a static host would, and its port then counts as taken', async () => {
  const folder = makeFolder({ 'index.html': 'Atrium', 'engine.wasm': '' });
  const { url, close } = await serveFolder(folder, 0);
  onTestFinished(close);
  expect(await (await fetch(url)).text()).toBe('Atrium');
  expect((await fetch(`${url}engine.wasm`)).headers.get('content-type')).toBe('application/wasm');
  expect((await fetch(`${url}missing.js`)).status).toBe(404);
  await expect(checkPortIsFree(Number(new URL(url).port))).rejects.toThrow(
    /is taken.*separate workspace/s,
  );
});

test('a folder without a build is refused', async () => {
  await expect(serveFolder(makeFolder({}), 0)).rejects.toThrow('npm run build');
});
