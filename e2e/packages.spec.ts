import lock from 'pyodide/pyodide-lock.json' with { type: 'json' };
import { serveWheels } from '../src/tools/packages/testing/server';
import { buildWheel } from '../src/tools/packages/testing/wheels';
import { expect, test } from './support';

test('packages come from the sources in Settings, and work offline after a reload', async ({
  atrium,
  context,
}) => {
  const { page } = atrium;
  const { six, pytz } = lock.packages;
  const standIn = { ...buildWheel('six', six.version), fileName: six.file_name };
  const forged = { ...buildWheel('pytz', pytz.version), fileName: pytz.file_name };
  const sheets = buildWheel('sheets', '1.0', { files: { 'sheets.py': 'from six import VERSION' } });
  const server = await serveWheels([standIn, forged, sheets], 'html');
  // Only the stand-in's hash is put into the lock that the build ships.
  await context.route('**/assets/pyodide-lock-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace(six.sha256, standIn.sha256),
    });
  });
  const python = (code: string) =>
    page.evaluate((args) => window.atrium.tools.call('run_python', args), { code });
  const settings = page.getByRole('dialog', { name: 'Settings' });
  const press = (name: string) => settings.getByRole('button', { name, exact: true }).click();
  const installed = settings.getByRole('list', { name: 'Installed packages' });

  await page
    .getByRole('toolbar', { name: 'Dock' })
    .getByRole('button', { name: 'Settings' })
    .click();
  await press('Python');
  await settings.getByRole('textbox', { name: 'Pyodide packages' }).fill(`${server.address}/full`);
  await settings.getByRole('textbox', { name: 'Package index' }).fill(`${server.address}/simple`);
  await press('Save sources');
  await expect(settings.getByText('Saved.')).toBeVisible();

  await settings.getByRole('textbox', { name: 'Package name' }).fill('pytz');
  await press('Search');
  await press('Install pytz');
  await expect(settings.getByRole('alert')).toContainText('does not match its SHA-256');

  await settings.getByRole('textbox', { name: 'Package name' }).fill('sheets');
  await press('Install');
  await expect(installed).toHaveText(/^sheets1.0 · PyPI/);
  const code = 'import sheets\nsheets.VERSION';
  expect((await python(code)).text).toBe(`Result: '${six.version}'`);

  server.stop();
  await atrium.reload();
  expect((await python(code)).text).toBe(`Result: '${six.version}'`);
  expect((await python('import pandas')).text).toMatch(/could not be reached[\s\S]*query_table/);

  await page
    .getByRole('toolbar', { name: 'Dock' })
    .getByRole('button', { name: 'Settings' })
    .click();
  await press('Python');
  await press('Remove sheets');
  await expect(installed).toHaveText(/^six[^R]*Remove$/);
});
