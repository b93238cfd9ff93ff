import type { Page } from '@playwright/test';
import { call, say, test } from './mock-provider';
import { Atrium, expect } from './support';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const eventsOf = (page: Page, id: string) =>
  page.evaluate((mission) => window.atrium.missions.events(mission), id);

function latch() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** Every path under Home, with its bytes. */
function snapshot(page: Page) {
  return page.evaluate(async () => {
    const found: Record<string, number[] | null> = {};
    const visit = async (folder: string) => {
      for (const { name, kind } of await window.atrium.files.list(folder)) {
        const path = `${folder}/${name}`;
        found[path] = kind === 'file' ? [...(await window.atrium.files.read(path))] : null;
        if (kind === 'folder') await visit(path);
      }
    };
    await visit('~');
    return found;
  });
}

test('a plan runs through a provider, its steps in parallel, and a rejected delete leaves the file', async ({
  atrium,
  page,
  provider,
}) => {
  await atrium.addDataset('flights-airport.csv');
  await atrium.addDataset('airports.csv');
  await atrium.writeFile('old-report.md', 'Keep me');
  // Neither step gets its first turn until both have asked for it.
  const [counting, measuring] = [latch(), latch()];
  await provider.play(atrium, {
    orchestrator: [
      call('submit_plan', {
        summary: 'Departures by state',
        steps: [
          { id: 'count', title: 'Count', agent: 'Analyst', produces: ['out/states.csv'] },
          { id: 'measure', title: 'Measure', agent: 'Coder' },
          {
            id: 'write',
            title: 'Write',
            agent: 'Coder',
            depends_on: ['count', 'measure'],
            produces: ['out/report.md'],
          },
        ],
      }),
      say('California leads.'),
    ],
    Count: [
      async () => {
        counting.open();
        await measuring.opened;
        return call('query_table', {
          sql: 'SELECT state, sum(count) AS flights FROM f JOIN a ON origin = iata GROUP BY 1 ORDER BY 2 DESC LIMIT 3',
          tables: { f: 'flights-airport.csv', a: 'airports.csv' },
          save_as: 'out/states.csv',
        });
      },
      say,
    ],
    Measure: [
      async () => {
        measuring.open();
        await counting.opened;
        return call('run_python', {
          code: 'print("airports:", len(open("airports.csv").readlines()) - 1)',
        });
      },
      say,
    ],
    'Check the result': [
      call('read_file', { path: 'out/report.md' }),
      call('pass_review', {}),
      say('It agrees.'),
    ],
    Write: [
      () =>
        call('write_file', {
          path: 'out/report.md',
          content: provider.requests.at(-1)?.messages.at(-1)?.content,
        }),
      call('delete', { path: 'old-report.md' }),
      say,
    ],
  });

  const id = await atrium.ask('Which states do most flights leave from?');
  await button(page, 'Approve').click();
  await expect(page.getByText(/wants to delete old-report\.md/).first()).toBeVisible();
  await button(page, 'Reject').click();

  expect(await atrium.wait(id)).toEqual({
    status: 'done',
    answer: 'California leads.',
    files: ['/home/out/states.csv', '/home/out/report.md'],
  });
  expect(await atrium.readText('out/states.csv')).toMatch(/CA,824597\s+TX,747650\s+FL,466998/);
  expect(await atrium.readText('out/report.md')).toMatch(/824597[\s\S]*airports: 3376/);
  expect(await atrium.readText('old-report.md')).toBe('Keep me');
  expect(JSON.stringify(provider.requests)).toContain('The person rejected this');
  const events = await eventsOf(page, id);
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      'mission.start',
      'agent.start',
      'token',
      'tool.call',
      'tool.result',
      'agent.done',
      'mission.done',
    ]),
  );
  expect(JSON.stringify(events)).not.toContain('sk-canary');
});

test('a reload resumes a mission at its approval and in mid-completion, and undo restores every byte', async ({
  atrium,
  page,
  provider,
}) => {
  await atrium.writeFile('log.txt', 'start\r\n');
  await atrium.writeFile('d/photo 🌧.bin', new Uint8Array([0, 255, 254, 13, 10, 128]));
  await atrium.writeFile('d/latin.csv', new Uint8Array([0x63, 0x61, 0x66, 0xe9]));
  const before = await snapshot(page);
  const [asked, reloaded] = [latch(), latch()];
  await provider.play(atrium, {
    orchestrator: [
      call('run_python', { code: 'with open("log.txt", "a") as log: log.write("once")' }),
      async () => {
        asked.open();
        await reloaded.opened;
        return call('move', { from: 'd/latin.csv', to: 'new/place.csv' });
      },
      call('delete', { path: 'd' }),
      say('Tidied.'),
    ],
  });

  const id = await atrium.ask('Tidy up');
  await expect(button(page, 'Approve')).toBeVisible();
  await atrium.reload();
  expect(await snapshot(page)).toEqual(before);
  await button(page, 'Approve').click();
  await asked.opened;
  await atrium.reload();
  reloaded.open();

  expect(await atrium.approveUntilDone(id)).toMatchObject({ status: 'done', answer: 'Tidied.' });
  expect(await atrium.readText('log.txt')).toBe('start\r\nonce');
  expect(await atrium.listNames('~')).not.toContain('d');
  expect((await eventsOf(page, id)).filter(({ type }) => type === 'tool.result')).toHaveLength(3);

  await atrium.reload();
  await button(page, 'Undo').first().click();
  await expect(button(page, 'Redo').first()).toBeVisible();
  expect(await snapshot(page)).toEqual(before);
  await atrium.reload();
  expect(await snapshot(page)).toEqual(before);
});

test('a second tab shares the workspace, and carries the mission on when the first closes', async ({
  atrium,
  page,
  context,
  provider,
}) => {
  await atrium.writeFile('a.txt', 'old');
  await provider.play(atrium, {
    orchestrator: [
      call('write_file', { path: 'a.txt', content: 'new' }),
      call('run_js', { code: '6 * 7' }),
      say,
    ],
  });
  const id = await atrium.ask('Change it');
  const second = await Atrium.open(await context.newPage());
  await second.writeFile('b.txt', 'from the second tab');
  expect(await atrium.readText('b.txt')).toBe('from the second tab');
  await expect(button(second.page, 'Approve')).toBeVisible();

  const waiting = second.wait(id);
  await page.close();
  await button(second.page, 'Approve').click();
  expect(await waiting).toMatchObject({ status: 'done', answer: expect.stringContaining('42') });
  expect(await second.readText('a.txt')).toBe('new');
});

test('a kernel whose worker dies is replaced', async ({ atrium, page }) => {
  await atrium.writeFile('a.txt', 'saved');
  const kernel = page.workers().find((worker) => worker.url().includes('entry'));
  if (!kernel) throw new Error('The page has no kernel worker.');
  await Promise.all([kernel.waitForEvent('close'), kernel.evaluate(() => void setTimeout(close))]);
  expect(await atrium.readText('a.txt')).toBe('saved');
});

test('the scripting API refuses bad input with the cause, and changes nothing', async ({
  atrium,
  page,
}) => {
  const before = await snapshot(page);
  const errors = await page.evaluate(() => {
    const { files, missions, brains, tools } = window.atrium;
    const attempts = [
      files.read('nothing.txt'),
      files.write('../outside.txt', 'x'),
      files.write('a.txt', 5 as never),
      missions.start('  '),
      missions.wait('nothing'),
      brains.use({ id: 'oracle' } as never),
      tools.call('write_file', { path: 'a.txt' }).then(({ text }) => text),
    ];
    return Promise.all(attempts.map((attempt) => attempt.catch((error) => error.message)));
  });
  const causes = [
    'does not exist',
    'outside the workspace',
    'Uint8Array',
    'needs a goal',
    'no mission',
    'cannot be used',
    'content',
  ];
  expect(errors).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  expect(await snapshot(atrium.page)).toEqual(before);
});
