import { readFile } from 'node:fs/promises';
import { makeLog, START, stamp } from '../src/core/replay/testing/logs';
import { call, say, test } from './mock-provider';
import { openReplay, readWorkspace, replayEvents, watchRequests } from './replay/player';
import { Atrium, expect } from './support';

const picture = (width: number): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="10"/>`;

const STEP = { id: 'w', title: 'Write it up', agent: 'Writer' };
const SCRIPTS = {
  orchestrator: [call('submit_plan', { steps: [STEP] }), say('See [the report](~/report.md).')],
  'Write it up': [
    call('read_file', { path: 'notes.txt' }),
    call('write_file', { path: 'chart.svg', content: picture(30) }),
    call('write_file', { path: 'report.md', content: 'First draft' }),
    call('write_file', { path: 'report.md', content: '![Chart](chart.svg) [Notes](notes.txt)' }),
    say('Written'),
  ],
};

test('shows each moment as it was, and calls and changes nothing', async ({
  atrium,
  page,
  provider,
}) => {
  await atrium.writeFile('notes.txt', 'The notes of then');
  await provider.play(atrium, SCRIPTS);
  const { id } = await atrium.run('Write up my notes');
  const events = await page.evaluate((mission) => window.atrium.missions.events(mission), id);
  await atrium.writeFile('notes.txt', 'The notes of today');
  await atrium.writeFile('chart.svg', picture(70));
  await atrium.writeFile('report.md', 'Rewritten by hand');
  const [stored, completions] = [await readWorkspace(page), provider.requests.length];
  const requests = await watchRequests(page);

  const player = await openReplay(page);
  const { conversation, files, graph, line } = player;
  await player.playback.getByRole('combobox', { name: 'Speed' }).selectOption('16×');
  await expect(player.button('Play again')).toBeVisible();
  await expect(line).toHaveText('The mission is done');
  await expect(player.window).toContainText('Recorded with mock');
  await expect(player.window.getByRole('button', { name: /Undo|Stop/ })).toHaveCount(0);

  await test.step('a link opens the mission’s version, whose own links stay in it', async () => {
    await conversation.getByRole('link', { name: 'the report' }).click();
    const report = page.getByRole('dialog', { name: 'report.md (read-only)' });
    await expect(report.getByRole('img', { name: 'Chart' })).toHaveJSProperty('naturalWidth', 30);
    await report.getByRole('link', { name: 'Notes' }).click();
    const notes = page.getByRole('dialog', { name: 'notes.txt (read-only)' });
    await expect(notes).toContainText('The notes of then');
    const downloading = page.waitForEvent('download');
    await notes.getByRole('button', { name: 'Download' }).click();
    expect(await readFile(await (await downloading).path(), 'utf8')).toBe('The notes of then');
    for (const preview of [notes, report])
      await preview.getByRole('button', { name: 'Close' }).click();
  });

  await test.step('at the start there is only the input', async () => {
    await player.slider.fill('0');
    await expect(line).toHaveText('The goal is given');
    await expect(files.getByRole('link')).toHaveText([/notes\.txt/]);
    await expect(files).toContainText('The notes of then');
  });

  await test.step('a request that was waiting is shown, and cannot be answered', async () => {
    await player.slider.press('Shift+ArrowRight');
    await expect(line).toHaveText('Orchestrator waits for a review of the plan');
    await expect(conversation).toContainText('Orchestrator has a plan in 1 step');
    await expect(page.getByRole('button', { name: /Approve|Reject|Stop/ })).toHaveCount(0);
  });

  await test.step('one event apart, the report is a draft and is finished', async () => {
    const { seq } = events.findLast(({ changes }) => changes?.length > 0);
    await player.stepTo(seq - 1);
    await expect(line).toHaveText('Writer calls write_file');
    await expect(graph).toContainText('0 of 1 step done');
    await expect(files).toContainText('First draft');
    await player.button('Step forward').click();
    await expect(files.getByRole('img', { name: 'Chart' })).toBeVisible();
    await player.button('Step back').click();
    await expect(files).toContainText('First draft');
    await player.slider.press('Space');
    await expect(player.button('Play again')).toBeVisible();
  });

  const sent = await requests();
  expect(sent).toContain('readEvents');
  expect(sent.filter((name) => !/^(read|list|search|describe)/.test(name))).toEqual([]);
  expect(provider.requests).toHaveLength(completions);
  expect(await readWorkspace(page)).toBe(stored);
});

test('plays a running mission up to its present, and follows it from there', async ({
  atrium,
  page,
  provider,
}) => {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const replies = [say('Blue.'), released.then(() => say('Green.'))];
  await provider.play(atrium, { orchestrator: [() => replies.shift()] });
  await atrium.run('Name a colour');
  await atrium.ask('And another');
  const player = await openReplay(page);
  await expect(player.playback).toContainText('Live');
  await expect(player.conversation).toContainText(/Name a colour.*Blue\..*And another/);
  await expect(player.conversation).not.toContainText('Green.');
  release();
  await expect(player.button('Play again')).toBeVisible();
  await expect(player.conversation).toContainText('Green.');
});

test('an import shows its own files, and says which were left out', async ({
  atrium,
  page,
  provider,
}) => {
  await atrium.writeFile('notes.txt', 'Private notes');
  await provider.play(atrium, SCRIPTS);
  const { id } = await atrium.run('Write up my notes');
  const bytes = await page.evaluate(
    (mission) => window.atrium.missions.export(mission, { leaveOut: ['notes.txt'] }),
    id,
  );

  const elsewhere = await page.context().browser().newPage({ baseURL: page.url() });
  const other = await Atrium.open(elsewhere);
  await other.writeFile('notes.txt', 'Other notes');
  await other.writeFile('chart.svg', picture(70));
  await elsewhere.evaluate((file) => window.atrium.missions.import(file), bytes);
  const player = await openReplay(elsewhere);
  await player.slider.press('End');
  await expect(player.line).toHaveText('The mission is done');
  await expect(player.files.getByRole('img', { name: 'Chart' })).toHaveJSProperty(
    'naturalWidth',
    30,
  );
  await player.files.getByRole('link', { name: /^notes\.txt/ }).click();
  await expect(player.files).toContainText('notes.txt is not included');
  await player.window.getByRole('button', { name: 'Steps', exact: true }).click();
  await player.graph.getByText('read_file').first().click();
  await expect(player.graph).toContainText('This content was left out of the mission file');
  await elsewhere.close();
});

test('steps through events that make no sense', async ({ atrium }) => {
  const sensible = makeLog('one agent’s calls, then 200 undos', 206).slice(2, 5);
  const stray = (path: string) => ({
    before: null,
    after: { ...sensible[2].changes[0].after, id: path, path },
  });
  const loop = (id: string, other: string) => ({
    ...STEP,
    id,
    instructions: '',
    depends_on: [other, 'none'],
    produces: [],
  });
  const bodies = [
    START,
    { type: 'token', agent: 'nobody', text: 'Hello', restart: false },
    ...sensible.toReversed(),
    {
      type: 'plan.submit',
      call: 'none',
      plan: { summary: '', steps: [loop('a', 'b'), loop('b', 'a')] },
    },
    { type: 'approval.answer', approval: 'none', answer: { decision: 'approve' } },
    { ...sensible[2], changes: [stray('here/a.txt'), stray('there/b.txt')] },
    { type: 'undo', targets: [-1], changes: [{ before: null, after: null }] },
    { type: 'mission.done', status: 'done', answer: 'The end', files: [] },
  ];
  const times = [5, -1e308, 1e308, 0, 7.5];
  const events = bodies.map((body, index) => stamp(body, index + 1, times[index % times.length]));
  const player = await replayEvents(atrium, events);
  await player.stepTo(events.length);
  await player.conversation.getByText('created 2 files').click();
  await expect(player.conversation).toContainText('there/b.txt');
  await expect(player.window).not.toContainText(/could not be shown|NaN|undefined|Infinity/);
});

test('shows only the latest turns of a very long transcript', async ({ atrium }) => {
  const player = await replayEvents(atrium, makeLog('one transcript of turns alone', 4152));
  await expect(player.playback).toContainText('of 4,152');
  await player.slider.press('End');
  await expect(player.conversation.getByText('Next', { exact: true })).toHaveCount(150);
  await expect(player.window).toContainText('Only an agent’s latest turns are shown');
});
