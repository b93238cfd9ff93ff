import type { Page } from '@playwright/test';
import { call, say, test } from './mock-provider';
import { expect, readDataset } from './support';

async function weatherIn(year: number): Promise<string> {
  const lines = (await readDataset('seattle-weather.csv')).toString().trim().split('\n');
  return lines.filter((line, index) => index === 0 || line.startsWith(String(year))).join('\n');
}

const newest = (page: Page) =>
  page.evaluate(async () => (await window.atrium.missions.list())[0].id);
async function pressRunAgain(page: Page): Promise<void> {
  await page
    .getByRole('toolbar', { name: 'Dock' })
    .getByRole('button', { name: 'Missions' })
    .click();
  await page
    .getByRole('dialog', { name: 'Missions' })
    .getByRole('button', { name: 'Run again', exact: true })
    .click();
}

test('a model’s report runs again on next year’s file, with its prose marked stale', async ({
  atrium,
  page,
  provider,
}) => {
  await atrium.writeFile('weather-2014.csv', await weatherIn(2014));
  const sql =
    "SELECT year(date) AS year, sum(precipitation) AS total FROM w WHERE date BETWEEN '2014-01-01' AND '2014-12-31' AND weather <> 'none' GROUP BY 1";
  const report =
    '# Precipitation in 2014\n\nA wet year, with 1,232.8 mm.\n\n| Year | Total |\n| --- | --- |\n| 2014 | 1,232.8 |\n\n![Total precipitation](total.svg)\n';
  await provider.play(atrium, {
    orchestrator: [
      call('query_table', {
        sql,
        tables: { w: 'weather-2014.csv' },
        save_as: 'Documents/total.csv',
      }),
      call('make_chart', {
        table: 'Documents/total.csv',
        kind: 'bar',
        x: 'year',
        y: 'total',
        title: 'Total precipitation, 2014',
        save_as: 'Documents/total.svg',
      }),
      call('write_file', { path: 'Documents/report.md', content: report }),
      say('It rained 1,232.8 mm in 2014.'),
    ],
  });
  expect((await atrium.run('Report on the precipitation in weather-2014.csv')).status).toBe('done');
  const asked = provider.requests.length;
  const next = await weatherIn(2015);
  await atrium.writeFile('weather-2015.csv', next.replace('precipitation', 'rainfall'));

  await pressRunAgain(page);
  const dialog = page.getByRole('dialog', { name: 'Run again on new data' });
  const run = dialog.getByRole('button', { name: 'Run', exact: true });
  await expect(dialog.getByRole('alert')).toContainText(
    /weather-2015.csv.*“precipitation” is missing/,
  );
  await expect(run).toBeDisabled();

  const choosing = page.waitForEvent('filechooser');
  await dialog.getByRole('button', { name: 'Add a file' }).click();
  await (await choosing).setFiles({
    name: 'mended.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(next),
  });
  await expect(dialog.getByLabel('In place of weather-2014.csv')).toHaveValue('/home/mended.csv');
  await expect(dialog.getByLabel('Date up to')).toHaveValue('2015-12-31');
  await dialog.getByLabel('Date up to').fill('2014-12-31');
  await expect(dialog.getByRole('alert')).toContainText('matches no rows');
  await expect(run).toBeDisabled();
  await dialog.getByLabel('Date up to').fill('2015-12-31');
  await expect(run).toBeEnabled();
  await run.click();

  await expect(page.getByText('mended.csv in place of weather-2014.csv').first()).toBeVisible();
  const { status, files } = await atrium.wait(await newest(page));
  const fresh = await atrium.readText(files.find((path) => path.endsWith('.md')) ?? '');
  expect([status, provider.requests.length]).toEqual(['done', asked]);
  expect(fresh).toContain('# Precipitation in 2015');
  expect(fresh).toContain('\n| 2015 | 1,139.2 |');
  expect(fresh).toMatch(/> \*\*Stale.*\n>\n> A wet year/);
  expect(await atrium.readText('Documents/report.md')).toBe(report);
});

test('next year’s built-in report is one click, with no plan to approve', async ({
  atrium,
  page,
}) => {
  await atrium.writeFile('weather-2014.csv', await weatherIn(2014));
  await atrium.run('Total precipitation by year in weather-2014.csv, with a chart');
  await atrium.writeFile('weather-2015.csv', await weatherIn(2015));

  await pressRunAgain(page);
  await page.getByRole('button', { name: 'Run', exact: true }).click();

  await expect(
    page.getByText('weather-2015.csv in place of weather-2014.csv').first(),
  ).toBeVisible();
  expect((await atrium.wait(await newest(page))).answer).toContain('| 2015 | 1,139.20 |');
});

test('a script runs a mission again once its plan is approved, and verifies the result', async ({
  atrium,
  page,
}) => {
  await atrium.writeFile('weather-2014.csv', await weatherIn(2014));
  const { id } = await atrium.run('Total precipitation by year in weather-2014.csv, with a chart');
  await atrium.writeFile('next.csv', await weatherIn(2015));

  const inputs = { 'weather-2014.csv': 'next.csv' };
  const again = await page.evaluate(
    ({ id, inputs }) => window.atrium.missions.rerun(id, { inputs }),
    { id, inputs },
  );
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  expect((await atrium.wait(again)).answer).toContain('| 2015 | 1,139.20 |');

  const checked = await page.evaluate((mission) => window.atrium.missions.verify(mission), again);
  expect(checked).toMatchObject({ conclusion: 'reproduced', fault: null });
  expect(checked.calls).toContainEqual(
    expect.objectContaining({ name: 'make_chart', verdict: 'same' }),
  );
});
