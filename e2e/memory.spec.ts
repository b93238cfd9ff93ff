import { button, expect, openApp, test } from './desktop/fixtures';

test('the person edits the memory beside an agent, clears it, and undoes that', async ({
  atrium,
  page,
}) => {
  await atrium.writeFile('Memory.md', '- Reports are in dollars\n');
  const settings = await openApp(page, 'Settings');
  await button(settings, 'Memory').click();
  const editor = settings.getByRole('textbox', { name: 'Memory' });
  await expect(editor).toHaveValue('- Reports are in dollars\n');

  await editor.fill('- Reports are in euros');
  await page.evaluate(() =>
    window.atrium.tools.call('remember', { text: 'The year ends in March' }),
  );
  await expect(settings.getByRole('status')).toContainText('The year ends in March');
  await button(settings, 'Save').click();
  const both = /^- Reports are in euros\n- [\d-]{10}: The year ends in March\n$/;
  await expect(editor).toHaveValue(both);
  expect(await atrium.readText('Memory.md')).toMatch(both);

  await button(settings, 'Clear memory').click();
  await button(page.getByRole('alertdialog'), 'Clear').click();
  await expect(page.getByText('Cleared the memory').first()).toBeVisible();
  expect(await atrium.readText('Memory.md')).toBe('');
  await button(page, 'Undo').click();
  await expect(editor).toHaveValue(both);
});
