import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator, Page } from '@playwright/test';
import { tinyGguf } from '../src/brains/local/testing/tiny-gguf';
import { test as base, expect } from './support';

// Prose and an unknown tool come first, so only the grammar leads the model to the last two.
const MODEL = tinyGguf([
  'Sure!',
  '{"tool":"format_disk","args":{}}',
  '{"tool":"read_file","args":{"path":"notes.txt"}}',
  '{"say":"Done"}',
]);
const HALF = MODEL.subarray(0, MODEL.length / 2);

const test = base.extend<{ files: { server: Server; url: string } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern
  files: async ({}, use) => {
    const server = createServer(({ url }, response) => {
      response.setHeader('access-control-allow-origin', '*');
      if (url === '/tiny.gguf') return response.end(MODEL);
      if (url === '/half.gguf') return response.end(HALF);
      if (url === '/page.gguf') return response.end('<!doctype html><title>A model</title>');
      if (url === '/absent.gguf') return response.writeHead(404).end();
      response.writeHead(200, { 'content-length': url === '/huge.gguf' ? 3e9 : MODEL.length });
      response.write(HALF, () => url === '/cut.gguf' && response.socket?.end());
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    await use({ server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
    server.close().closeAllConnections();
  },
});

async function openManager(page: Page): Promise<Locator> {
  await page
    .getByRole('toolbar', { name: 'Dock' })
    .getByRole('button', { name: 'Settings' })
    .click();
  const settings = page.getByRole('dialog', { name: 'Settings' });
  await settings.getByRole('radio', { name: 'In this browser' }).check();
  return settings;
}

async function download(settings: Locator, address: string): Promise<void> {
  const field = settings.getByRole('textbox', { name: 'Address of a GGUF file' });
  await field.fill(address);
  await field.press('Enter');
}

function storedEntries(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const names = (await caches.keys()).filter((name) => /model|webllm/.test(name));
    const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().length;
  });
}

test('a downloaded model runs under the grammar with its server gone, and can be deleted', async ({
  atrium,
  page,
  files,
}) => {
  const settings = await openManager(page);
  await download(settings, `${files.url}/tiny.gguf`);
  const row = settings.getByRole('listitem', { name: 'tiny' });
  await expect(row).toContainText('In use');

  files.server.close().closeAllConnections();
  await atrium.reload();
  await atrium.writeFile('notes.txt', 'The meeting is in room 7.');
  const id = await page.evaluate(() => window.atrium.missions.start('Where is the meeting?'));
  expect(await atrium.wait(id)).toMatchObject({ status: 'done', answer: 'Done' });
  const events = await page.evaluate((mission) => window.atrium.missions.events(mission), id);
  expect(events.filter(({ type }) => type === 'tool.call')).toMatchObject([
    { name: 'read_file', args: { path: 'notes.txt' } },
  ]);
  const [first, second] = events.flatMap((event) =>
    event.type === 'agent.turn' ? [event.usage] : [],
  );
  expect(first?.input).toBeGreaterThan(100);
  expect(second?.cached, 'tokens that were not read again').toBeGreaterThanOrEqual(
    first?.input ?? 0,
  );

  // Each digit is a token, so this passes the runtime's estimate and meets the engine's own limit.
  const long = await page.evaluate(() => window.atrium.missions.start(`Spell ${'7'.repeat(4200)}`));
  await expect(page.getByText('longer than this model can read').first()).toBeVisible();
  await page.evaluate((mission) => window.atrium.missions.stop(mission), long);

  await row.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(
    settings.getByText('tiny is the chosen brain, but is not in this browser'),
  ).toBeVisible();
  await expect.poll(() => storedEntries(page)).toBe(0);
  await page.evaluate(() => window.atrium.missions.start('Where is the meeting now?'));
  await expect(page.getByText('tiny is not in this browser. Download it').first()).toBeVisible();
});

test('a download that is cancelled or goes wrong says why and keeps nothing', async ({
  atrium,
  files,
}) => {
  const { page } = atrium;
  const settings = await openManager(page);
  await settings.getByText('models that cannot run here').click();
  await expect(settings.getByRole('listitem', { name: 'Qwen3.5 4B' })).toContainText(
    'needs a graphics card',
  );

  await download(settings, `${files.url}/stalled.gguf`);
  const stalled = settings.getByRole('listitem', { name: 'stalled' });
  await expect(stalled.getByRole('progressbar')).toHaveAttribute('value', '0.5');
  await stalled.getByRole('button', { name: 'Cancel' }).click();
  await expect(stalled).toBeHidden();

  for (const [name, cause] of [
    ['absent', 'has no file at that address'],
    ['page', 'does not give a GGUF model'],
    ['huge', 'under 2 GB'],
    ['cut', 'broke off'],
    ['half', 'damaged, incomplete'],
  ]) {
    await download(settings, `${files.url}/${name}.gguf`);
    await expect(settings.getByRole('alert')).toContainText(cause);
  }
  expect(await storedEntries(page)).toBe(0);
  await expect(settings.getByText('In use: Built-in')).toBeVisible();
});
