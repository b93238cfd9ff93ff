import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { Page } from '@playwright/test';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { button, dropOn, link, openApp, windowNamed } from './desktop/fixtures';
import { Atrium, expect, test } from './support';

const DEMO = new URL('../public/demos/tidy-contacts.atrium', import.meta.url);

const listed = (page: Page) => page.evaluate(() => window.atrium.missions.list());

async function playToEnd(page: Page) {
  const replay = windowNamed(page, 'Replay');
  await replay.getByRole('slider', { name: 'Position' }).press('End');
  return replay;
}

test('a mission exported from one profile replays and verifies in a fresh one, and an altered file is caught', async ({
  atrium,
  page,
  browser,
}, info) => {
  await atrium.writeFile('sales.csv', 'region,revenue\nNorth,1200\nSouth,700\nNorth,34\n');
  await atrium.writeFile('diary.txt', 'Dear diary');
  const { id } = await atrium.run('Total revenue by region in sales.csv');
  await button(await openApp(page, 'Missions'), 'Export').click();
  const dialog = windowNamed(page, 'Export this mission');
  await expect(dialog.getByRole('checkbox', { name: 'sales.csv' })).toBeChecked();
  await dialog.getByText('The name of 1 other file').click();
  await expect(dialog).toContainText('~/diary.txt');
  const save = async (name: string) => {
    const saving = page.waitForEvent('download');
    await button(dialog, 'Save mission file').click();
    expect((await saving).suggestedFilename()).toMatch(/\.atrium$/);
    await (await saving).saveAs(info.outputPath(name));
    return unzipSync(await readFile(info.outputPath(name)));
  };
  const holdsRows = (entries) =>
    Object.values(entries).some((all) => strFromU8(all).includes('North,34'));
  const entries = await save('sales.atrium');
  expect(holdsRows(entries)).toBe(true);

  await button(windowNamed(page, 'Missions'), 'Export').click();
  await dialog.getByRole('checkbox', { name: 'sales.csv' }).uncheck();
  await expect(dialog).toContainText('The log can still quote it');
  expect(holdsRows(await save('without.atrium'))).toBe(false);

  const log = strFromU8(entries['events.jsonl']).replaceAll('1,234', '9,234');
  await writeFile(
    info.outputPath('altered.atrium'),
    zipSync({ ...entries, 'events.jsonl': strToU8(log) }),
  );

  const profile = await browser.newContext();
  const away = await Atrium.open(await profile.newPage());
  const files = await away.listNames('~');
  const welcome = away.page.getByRole('region', { name: 'Welcome' });
  await dropOn(welcome, [info.outputPath('altered.atrium')]);
  await expect(away.page.getByRole('alert')).toContainText(/altered: event \d+ does not match/);
  expect(await listed(away.page)).toEqual([]);

  await dropOn(welcome, [info.outputPath('sales.atrium')]);
  const replay = await playToEnd(away.page);
  await expect(replay).toContainText('From sales.atrium');
  await expect(replay.getByRole('region', { name: 'Conversation' })).toContainText('1,234');
  await button(replay, 'Verify').click();
  const verdict = windowNamed(away.page, 'Verify this mission').getByRole('status');
  await expect(verdict).toContainText('Every call gave the same result');
  expect(await listed(away.page)).toMatchObject([{ id, origin: 'import' }]);
  expect(await away.listNames('~')).toEqual(files);
  await profile.close();
});

test('a link plays at once, tells its server nothing, and is kept only on request', async ({
  page,
  context,
}) => {
  const bytes = await readFile(DEMO);
  const heard = [];
  const server = createServer(({ url, headers }, response) => {
    heard.push(headers.cookie, headers.referer);
    if (url !== '/closed') response.setHeader('access-control-allow-origin', '*');
    response.end(bytes);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  await context.addCookies([{ name: 'session', value: 'mine', url: origin }]);
  const replay = windowNamed(page, 'Replay');
  try {
    await page.goto(`./?replay=${origin}/closed`);
    await expect(replay.getByRole('alert')).toContainText('CORS');

    await page.goto(`./?replay=${origin}/shared.atrium`);
    await expect(button(replay, 'Restore')).toBeVisible();
    await expect(replay.getByRole('region', { name: 'Conversation' })).toContainText('Kept 7 of 8');
    await page.reload();
    await expect(replay).toContainText(`From ${origin}/shared.atrium`);
    expect(await listed(page)).toEqual([]);
    expect(new Set(heard)).toEqual(new Set([undefined]));
  } finally {
    server.close().closeAllConnections();
  }

  await button(replay, 'Keep in Missions').click();
  await expect(button(replay, 'Keep in Missions')).toBeHidden();
  await button(replay, 'Close').click();
  await expect(page).not.toHaveURL(/replay/);
  expect(await listed(page)).toMatchObject([{ origin: 'import' }]);
});

test('a demo names its brain and plays, also after its kernel’s tab has closed', async ({
  atrium,
  context,
}) => {
  const { page } = await Atrium.open(await context.newPage());
  await page.getByRole('button', { name: /shown as a diff.*Built-in \(no model\)/ }).click();
  const replay = await playToEnd(page);
  await atrium.page.close();
  expect(await listed(page)).toEqual([]);
  await button(replay, 'Export').click();
  await expect(page.getByRole('checkbox', { name: 'contacts.csv' }).first()).toBeChecked();
});

test('a mission file opens from Files', async ({ atrium, page }) => {
  await atrium.writeFile('sent.atrium', await readFile(DEMO));
  await link(await openApp(page, 'Files'), 'sent.atrium').click();
  await expect(windowNamed(page, 'Replay')).toContainText('From sent.atrium');
});
