import { mkdir, readFile, truncate, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Locator } from '@playwright/test';
import { MAX_FILE_BYTES } from '../src/core/limits';
import { button, dropOn, expect, link, openApp, test, windowNamed } from './desktop/fixtures';

async function onDisk(name: string, content: string | Uint8Array): Promise<string> {
  const path = test.info().outputPath(name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

async function choose(files: Locator, name: string, action: string): Promise<void> {
  const page = files.page();
  await button(files.getByRole('listitem').filter({ has: link(page, name) }), 'Actions').click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('a dropped file is attached, previewed as a table, and downloaded byte for byte', async ({
  atrium,
  page,
  model,
}) => {
  const bytes = Buffer.from('city;sales\r\nZürich;1,5\r\nGenève;2,25\r\n', 'latin1');
  await dropOn(page.getByRole('main'), [await onDisk('sales.csv', bytes)]);
  await link(page.getByRole('list', { name: 'Attachments' }), 'sales.csv').click();
  const preview = windowNamed(page, 'sales.csv');
  await expect(preview.getByRole('cell')).toHaveText(['Zürich', '1.5', 'Genève', '2.25']);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(preview, 'Download').click(),
  ]);
  expect(download.suggestedFilename()).toBe('sales.csv');
  expect(await readFile(await download.path())).toEqual(bytes);

  await model.play('Seen');
  await atrium.wait(await atrium.ask('Look at this'));
  expect(model.lastHeard()).toContain('sales.csv');
  await expect(page.getByRole('list', { name: 'Attachments' })).toBeHidden();
});

test('a folder dropped on Files keeps its structure, and a long one is drawn in part', async ({
  atrium,
  page,
}) => {
  // More than the browser gives in one batch.
  const count = 250;
  for (let index = 1; index <= count; index++) await onDisk(`Trip/days/${index}.txt`, `${index}`);
  await mkdir(test.info().outputPath('Trip/empty'));
  const files = await openApp(page, 'Files');
  await link(files, 'Documents').click();
  await dropOn(files, [test.info().outputPath('Trip')]);
  await expect(page.getByRole('list', { name: 'Notices' })).toContainText(
    'Added Trip to Documents',
  );
  expect(await atrium.listNames('Documents/Trip')).toEqual(['days', 'empty']);

  await link(files, 'Trip').click();
  await link(files, 'days').click();
  await expect(files).toContainText(`${count} items`);
  expect(await files.getByRole('listitem').count()).toBeLessThan(count / 4);
  await link(files, '1.txt').hover();
  await page.mouse.wheel(0, 100_000);
  await expect(link(files, `${count}.txt`)).toBeInViewport();
});

test('a file past the limit is refused by name, and nothing is added', async ({ atrium, page }) => {
  const huge = await onDisk('huge.bin', '');
  await truncate(huge, MAX_FILE_BYTES + 1);
  await dropOn(page.getByRole('main'), [await onDisk('small.txt', 'small'), huge]);
  await expect(page.getByRole('alert')).toContainText('huge.bin is larger than 256 MB');
  expect(await atrium.listNames('~')).not.toContain('small.txt');
});

test('a preview follows an edit, a rename, a delete and its undo', async ({ atrium, page }) => {
  await atrium.writeFile('a.txt', 'first');
  const files = await openApp(page, 'Files');
  await link(files, 'a.txt').click();
  await atrium.writeFile('a.txt', 'second');
  await expect(windowNamed(page, 'a.txt')).toContainText('second');

  await openApp(page, 'Files');
  await choose(files, 'a.txt', 'Rename');
  const name = files.getByRole('textbox', { name: 'New name' });
  await name.fill('Documents');
  await name.press('Enter');
  await expect(page.getByRole('alert')).toContainText('already has something named Documents');
  await name.fill('b.txt');
  await name.press('Enter');
  await expect(windowNamed(page, 'b.txt')).toContainText('second');

  await choose(files, 'b.txt', 'Delete');
  await expect(windowNamed(page, 'b.txt')).toContainText('This file is gone');
  await button(page.getByRole('listitem').filter({ hasText: 'Deleted b.txt' }), 'Undo').click();
  await expect(windowNamed(page, 'b.txt')).toContainText('second');

  await button(files, 'New folder').click();
  await files.getByRole('textbox', { name: 'Folder name' }).fill('Drafts');
  await page.keyboard.press('Enter');
  await expect(link(files, 'Drafts')).toBeVisible();
});

test('hostile names stay text, and an SVG reached by a relative link runs nothing', async ({
  atrium,
  page,
}) => {
  const name = '<img src=x onerror=alert(1)> Approve.md';
  await atrium.writeFile(name, '[The chart](Documents/my%20chart.svg)');
  await atrium.writeFile(
    'Documents/my chart.svg',
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="top.document.title = 1"><image href="https://outside.invalid/a.png"/></svg>',
  );
  await link(await openApp(page, 'Files'), name).click();
  await link(windowNamed(page, name), 'The chart').click();
  await expect(page.getByRole('img', { name: 'my chart.svg' })).toHaveJSProperty(
    'naturalWidth',
    40,
  );
  await expect(page.locator('img')).toHaveCount(1);
  await expect(page.getByRole('button', { name: 'Approve' })).toHaveCount(0);
  await expect(page).toHaveTitle('Atrium');
});
