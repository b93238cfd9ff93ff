import type { Locator, Page } from '@playwright/test';
import { assistant, button, openApp, windowNamed } from './desktop/fixtures';
import { call, say, test } from './mock-provider';
import { expect } from './support';

const never = (): Promise<never> => new Promise(() => {});

const planOf = (...steps: { title: string; depends_on?: string[] }[]) =>
  call('submit_plan', {
    steps: steps.map((step) => ({ id: step.title, agent: 'Coder', ...step })),
  });

function stepRow(page: Page, title: string): Locator {
  const plan = assistant(page).getByRole('region', { name: 'Plan', exact: true });
  return plan.getByRole('listitem').filter({ hasText: title });
}

test('a plan is edited in place, and a bad edit is kept with its error', async ({
  atrium,
  page,
  provider,
}) => {
  await provider.play(atrium, {
    orchestrator: [
      planOf({ title: 'Gather' }, { title: 'Sum', depends_on: ['Gather'] }, { title: 'Tidy' }),
      (result) => say(result.includes('Removed "Tidy"') ? 'I saw your edits' : 'Not told'),
    ],
    'Gather the receipts': [say('Gathered')],
    Sum: [say('Summed')],
    'List them': [call('write_file', { path: 'list.txt', content: 'a' }), say('Listed')],
  });
  const mission = await atrium.ask('Do the accounts');
  await button(page, 'Edit plan').click();
  const step = (number: number): Locator => page.getByRole('listitem', { name: `Step ${number}` });
  await expect(page.getByLabel('Title of step 1')).toBeFocused();
  await page.getByLabel('Title of step 1').fill('Gather the receipts');
  await button(page, 'Remove step 3').click();
  await button(page, 'Add a step').click();
  await page.keyboard.type('List them');
  await step(3).getByLabel('Instructions').pressSequentially('By date');
  await page.keyboard.press('Escape');
  await step(3).getByLabel('Files that it must make').fill('list.txt\n');
  await step(1).getByText('Coder').click();
  await step(1).getByRole('checkbox', { name: 'Sum' }).check();
  await button(page, 'Approve').click();
  await expect(page.getByText('cycle: Gather the receipts → Sum')).toBeVisible();
  await expect(step(3).getByLabel('Instructions')).toHaveValue('By date');

  await step(1).getByRole('checkbox', { name: 'Sum' }).uncheck();
  await button(page, 'Approve').click();
  expect(await atrium.wait(mission)).toMatchObject({
    answer: 'I saw your edits',
    files: ['/home/list.txt'],
  });
  await expect(assistant(page).getByText('approved with your edits')).toBeVisible();
});

test('a mission is paused, sent a note, retried and skipped, across a reload', async ({
  atrium,
  page,
  provider,
}) => {
  await provider.play(atrium, {
    orchestrator: [
      planOf({ title: 'Fetch' }, { title: 'Sum', depends_on: ['Fetch'] }),
      say('The sum is ready'),
    ],
    Fetch: [never],
    Sum: [say('Summed')],
  });
  const mission = await atrium.ask('Do the accounts');
  await button(page, 'Approve').click();
  await expect(stepRow(page, 'Fetch')).toContainText('Running');
  await stepRow(page, 'Fetch').getByText('Fetch').click();
  await stepRow(page, 'Fetch').getByRole('textbox', { name: 'Note to Coder' }).fill('Only 2015');
  await page.keyboard.press('Enter');
  await expect(assistant(page).getByRole('figure')).toContainText('Only 2015');
  await button(assistant(page), 'Retry step').click();
  await expect
    .poll(() => JSON.stringify(provider.requests.at(-1)?.messages))
    .toContain('earlier attempt: Only 2015');
  await button(assistant(page), 'Pause').click();
  await expect(button(assistant(page), 'Resume')).toBeFocused();

  await atrium.reload();
  await expect(button(page, 'Paused')).toBeVisible();
  await stepRow(page, 'Fetch').getByText('Fetch').click();
  await button(assistant(page), 'Skip step').click();
  await expect(stepRow(page, 'Fetch')).toContainText('Skipped');
  await button(assistant(page), 'Resume').click();
  expect(await atrium.wait(mission)).toMatchObject({
    status: 'done',
    answer: 'You skipped “Fetch”.\n\nThe sum is ready',
  });
  await expect(assistant(page).getByText('The sum is ready')).toHaveCount(1);
});

test('missions past the limit wait in a queue that outlasts a reload', async ({
  atrium,
  page,
  provider,
}) => {
  await provider.play(atrium, {
    orchestrator: [(goal) => (goal.includes('First') ? never() : say('Answered'))],
  });
  const settings = await openApp(page, 'Settings');
  await settings.getByText('Agents', { exact: true }).click();
  await settings.getByLabel('Missions at once').selectOption('1');
  await expect(settings.getByLabel('Missions at once')).toHaveValue('1');
  await atrium.ask('First');
  const second = await atrium.ask('Second');
  const third = await atrium.ask('Third');
  await atrium.reload();
  const turn = (goal: string): Locator => page.getByRole('article').filter({ hasText: goal });
  await expect(turn('Second')).toContainText('This one is next');
  await button(turn('Third'), 'Start now').click();
  expect((await atrium.wait(third)).status).toBe('done');
  await expect(turn('Second')).toContainText('Queued');
  await button(turn('First'), 'Stop').click();
  expect((await atrium.wait(second)).status).toBe('done');
});

test('a failed step is retried in a fork, whose request the Assistant shows', async ({
  atrium,
  page,
  provider,
}) => {
  let tries = 0;
  await provider.play(atrium, {
    orchestrator: [planOf({ title: 'Fetch' }), say('All fetched')],
    Fetch: [() => (++tries === 1 ? call('report_failure', { reason: 'Down' }) : say('Fetched'))],
  });
  expect((await atrium.run('Get the rates')).status).toBe('failed');
  await stepRow(page, 'Fetch').getByText('Fetch').click();
  await button(assistant(page), 'Retry in a fork').click();
  await expect(windowNamed(page, 'Missions')).toBeVisible();
  await expect(button(assistant(page), 'Approve')).toBeVisible();
  await button(assistant(page), 'Approve').click();
  const [fork] = await page.evaluate(() => window.atrium.missions.list());
  expect(fork?.origin).toBe('fork');
  expect((await atrium.wait(fork?.id ?? '')).status).toBe('done');
});
