import { describe, expect, it } from 'vitest';
import { STALE_MARK } from '../../brains/recorded/documents';
import { money } from '../../brains/simulated/testing/workspace';
import { createHarness } from '../testing/harness';
import { A_MODEL, call, plan, scriptedBrain } from '../testing/scripted-brain';
import { runAgain, sales, salesCsv, totalOf } from './testing';

const OUT = '~/Missions/report';
const REGIONS = ['East', 'North', 'South'];
const regionRows = (month: number) =>
  REGIONS.map((name) => `| ${name} | $${money(totalOf(month, name))} |`).join('\n');
const query = (sql: string, save_as?: string, table = 'sales-2025-03.csv') =>
  call('query_table', { sql, tables: { s: table }, ...(save_as ? { save_as } : {}) });
const chart = (table: string, title: string, save_as: string) =>
  call('make_chart', { table, kind: 'bar', x: 'region', y: 'total', title, save_as });
const unmarked = (markdown: string) => markdown.replace(/^>.*$/gm, '');

async function afterMarch(scripts: Parameters<typeof scriptedBrain>[0], files = {}) {
  const brain = scriptedBrain(scripts);
  const harness = await createHarness({
    brain,
    files: { 'sales-2025-03.csv': salesCsv(3), ...files },
  });
  await harness.useBrain(A_MODEL);
  const first = await harness.run('Report');
  expect(first.status, first.answer).toBe('done');
  await harness.write('sales-2025-04.csv', salesCsv(4));
  brain.requests.length = 0;
  return { harness, first, brain, before: harness.snapshot() };
}

const REPORT = `# Sales report, March 2025

North led with $${money(totalOf(3, 'North'))}, a fine month.

## Revenue by region

| Region | Revenue |
| --- | --- |
${regionRows(3)}

![Revenue by region](regions-march.svg)

## South is slipping

| Measure | Value |
| --- | --- |
| Growth | 12.5% |
`;

const REPORTING = {
  orchestrator: [
    call('describe_table', { path: '~/sales-2025-03.csv' }),
    plan(
      { id: 'regions', agent: 'Analyst', produces: [`${OUT}/regions.csv`] },
      { id: 'acme', agent: 'Analyst' },
      {
        id: 'write',
        agent: 'Writer',
        depends_on: ['regions', 'acme'],
        produces: [`${OUT}/report.md`],
      },
    ),
    `Acme bought ${money(totalOf(3, 'Acme'))} in March.`,
  ],
  regions: [
    query('SELECT nonsense FROM s'),
    query('SELECT region, sum(units) AS total FROM s GROUP BY 1', `${OUT}/regions.csv`),
    query(
      "SELECT region, sum(revenue) AS total FROM s WHERE date BETWEEN '2025-03-01' AND DATE '2025-03-31' GROUP BY 1 ORDER BY 1",
      `${OUT}/regions.csv`,
    ),
    chart(`${OUT}/regions.csv`, 'Revenue by region, March 2025', `${OUT}/regions-march.svg`),
    chart(`${OUT}/regions.csv`, 'A fine month', `${OUT}/claim.svg`),
    'Done',
  ],
  acme: [
    query(
      "SELECT sum(revenue) AS acme_total FROM s WHERE customer = 'Acme' AND date >= '2025-03-01'",
      '~/Documents/acme.csv',
      '/home/sales-2025-03.csv',
    ),
    'Done',
  ],
  write: [
    call('write_file', { path: `${OUT}/report.md`, content: REPORT.replace('fine', 'fien') }),
    call('edit_file', { path: `${OUT}/report.md`, old_text: 'fien', new_text: 'fine' }),
    'Done',
  ],
  review: [call('pass_review'), 'Right'],
};

describe('running a model’s mission again', { timeout: 180_000 }, () => {
  it('refreshes what it can trace, marks the rest, and asks no brain', async () => {
    const { harness, first, brain, before } = await afterMarch(REPORTING);
    expect(
      (await harness.describeRerun(first.id)).parameters
        .map(({ label, value }) => [label, value])
        .sort(),
    ).toEqual([
      ['Customer', 'Acme'],
      ['Date from', '2025-04-01'],
      ['Date up to', '2025-04-30'],
    ]);

    const second = await runAgain(harness, first.id, { parameters: { 'text:Acme': "O'Brien" } });

    expect([second.status, brain.requests, second.approvals.size], second.answer).toEqual([
      'done',
      [],
      0,
    ]);
    expect(harness.snapshot()).toMatchObject(before);
    expect([...second.calls.values()].filter(({ name }) => name === 'query_table')).toHaveLength(2);
    expect(
      [...second.plans.values()][0]?.plan.steps.map(({ id, depends_on }) => [id, depends_on]),
    ).toEqual([
      ['regions', []],
      ['acme', []],
      ['write', ['regions', 'acme']],
    ]);
    const read = (name: string) => harness.text(`${second.folder}/${name}`);
    const report = await read('report.md');
    expect(unmarked(report)).toContain('# Sales report, April 2025');
    expect(unmarked(report)).toContain(regionRows(4));
    expect(unmarked(report)).toContain('![Revenue by region](regions-april.svg)');
    expect(report).toContain(
      `> ${STALE_MARK}\n>\n> North led with $${money(totalOf(3, 'North'))}, a fine month.`,
    );
    expect(report).toContain('## (Stale) South is slipping');
    expect(report).toContain('> | Growth | 12.5% |');
    expect(await read('regions-april.svg')).toContain('Revenue by region, April 2025');
    expect(await read('claim.svg')).toContain('(Stale) A fine month');
    expect(await read('o-brien.csv')).toMatch(
      new RegExp(`o_brien_total\\s+${totalOf(4, "O'Brien")}`),
    );
    expect(unmarked(second.answer)).toContain(money(totalOf(4, "O'Brien")));
    expect(unmarked(second.answer)).not.toContain(money(totalOf(3, 'Acme')));

    await harness.write('sales-2025-05.csv', salesCsv(5));
    const third = await runAgain(harness, second.id);
    const again = await harness.text(`${third.folder}/report.md`);
    expect(unmarked(again)).toContain(regionRows(5));
    expect(again.split(STALE_MARK)).toHaveLength(3);
    expect(third.files).toContain(`${third.folder}/o-brien.csv`);
  });

  it('marks whatever is built on figures that the model typed', async () => {
    const north = totalOf(3, 'North');
    const { harness, first } = await afterMarch({
      orchestrator: [
        query('SELECT region, sum(revenue) AS total FROM s GROUP BY 1', `${OUT}/totals.csv`),
        call('write_file', { path: `${OUT}/typed.csv`, content: `region,total\nNorth,${north}\n` }),
        chart(`${OUT}/typed.csv`, 'Revenue by region', `${OUT}/typed.svg`),
        query(
          `SELECT region, sum(revenue) / ${north} AS share FROM s GROUP BY 1`,
          `${OUT}/shares.csv`,
        ),
        call('run_js', {
          code: `const fs = require('fs'); fs.readFileSync('sales-2025-03.csv');
            fs.writeFileSync('${OUT.slice(2)}/' + 'best' + '.txt', 'Best: ${north}');
            fs.writeFileSync('${OUT.slice(2)}/note.md', 'Best: ' + ${north});`,
        }),
        call('write_file', { path: `${OUT}/page.html`, content: `<body><p>${north}</p></body>` }),
        '![Revenue](typed.svg)',
      ],
    });
    const second = await runAgain(harness, first.id);
    expect(
      second.files.map((path) => path.slice(second.folder.length + 1)).sort(),
      second.answer,
    ).toEqual([
      'note.md',
      'page.html',
      'stale-best.txt',
      'stale-shares.csv',
      'stale-typed.csv',
      'stale-typed.svg',
      'totals.csv',
    ]);
    expect(await harness.text(`${second.folder}/stale-typed.svg`)).toContain(
      '(Stale) Revenue by region',
    );
    expect(await harness.text(`${second.folder}/note.md`)).toMatch(/^> Stale: .*A model typed/);
    expect(await harness.text(`${second.folder}/page.html`)).toMatch(
      /^<body><p role="note".*>Stale: /,
    );
    expect(unmarked(second.answer)).not.toContain('![');
  });

  it('rewrites Python’s paths and values, and keeps a name as text', async () => {
    const code = `import csv, os
os.makedirs('${OUT.slice(2)}')
rows = [r for r in csv.DictReader(open(os.path.expanduser('~/sales-2025-03.csv')))
        if r['customer'] == 'Acme' and r['date'].startswith('2025-03')]
total = sum(float(r['revenue']) for r in rows)
open(os.path.join('/home/Missions', 'report', 'acme.txt'), 'w').write(f'Acme, March: {total:.2f}')
print(total)`;
    const { harness, first, before } = await afterMarch({
      orchestrator: [call('run_python', { code }), 'Done'],
    });
    const second = await runAgain(harness, first.id, { parameters: { 'text:Acme': "O'Brien" } });
    expect(second.files, second.answer).toEqual([`${second.folder}/o-brien.txt`]);
    expect(await harness.text(second.files[0] ?? '')).toBe(
      `O'Brien, April: ${totalOf(4, "O'Brien").toFixed(2)}`,
    );
    expect(harness.snapshot()).toMatchObject(before);
  });

  it.each([
    [
      "fs.readFileSync('sales-' + ['20' + '25', '0' + '3'].join('-') + '.csv')",
      'reads ~/sales-2025-03.csv, which is not',
    ],
    [
      "fs.writeFileSync('ou' + 't.txt', fs.readFileSync('sales-2025-03.csv'))",
      'would change ~/out.txt',
    ],
    [
      "console.log(String(fs.readFileSync('sales-2025-03.csv')).split(/-0[3]-/).length - 1)",
      'nothing, or only zeros',
    ],
    ["String(fs.readFileSync('sales-2025-03.csv')).match(/-0[3]-/).length", 'run_js call failed'],
  ])('fails rather than let this through: %s', async (line, reason) => {
    const code = `const fs = require('fs'); ${line}`;
    const { harness, first, before } = await afterMarch({
      orchestrator: [call('run_js', { code }), 'Done'],
    });
    await harness.setTier('autonomous');
    const second = await runAgain(harness, first.id);
    expect([second.status, second.files]).toEqual(['failed', []]);
    expect(second.answer.replaceAll('\\', '')).toContain(reason);
    expect(harness.snapshot()).toMatchObject(before);
  });

  it('gathers what code leaves in Home, and marks its sentences', async () => {
    const code = `const fs = require('fs');
      const rows = String(fs.readFileSync('sales-2025-03.csv')).split('\\n').slice(1);
      fs.writeFileSync(rows[0].slice(0, 7) + '.txt', 'A slow month, with ' + rows.length);`;
    const { harness, first, before } = await afterMarch({
      orchestrator: [call('run_js', { code }), 'Done'],
    });
    const second = await runAgain(harness, first.id);
    expect([second.files, second.approvals.size], second.answer).toEqual([
      [`${second.folder}/2025-04.txt`],
      0,
    ]);
    expect(await harness.text(second.files[0] ?? '')).toMatch(
      /^\[Stale wording.*\n\nA slow month, with 60$/,
    );
    expect(harness.snapshot()).toMatchObject(before);
  });

  it('repeats the second try of a step that the Reviewer sent back, and leaves a changed pivot stale', async () => {
    const pivot = 'PIVOT (SELECT region, revenue FROM s) ON region USING sum(revenue)';
    const table = `| East | North | South |\n|-|-|-|\n| ${REGIONS.map((name) => totalOf(3, name)).join(' | ')} |`;
    const { harness, first } = await afterMarch({
      orchestrator: [plan({ id: 'sum', agent: 'Analyst', produces: [`${OUT}/report.md`] }), 'Done'],
      sum: [
        ({ messages }) =>
          query(messages[0]?.text.includes('again') ? pivot : 'SELECT sum(units) FROM s'),
        call('write_file', { path: `${OUT}/report.md`, content: table }),
        'Done',
      ],
      review: [
        call('send_back', { step: 'sum', problem: 'Not units' }),
        call('pass_review'),
        'Right',
      ],
    });
    const second = await runAgain(harness, first.id);
    expect(
      [...second.calls.values()].flatMap(({ args }) => (args as { sql?: string }).sql ?? []),
    ).toEqual([pivot]);
    expect(unmarked(await harness.text(`${second.folder}/report.md`))).toContain(
      `| East | North | South |\n| ---: | ---: | ---: |\n| ${totalOf(4, 'East')}`,
    );

    await harness.write('sales-2025-04.csv', salesCsv(4).replaceAll('East', 'West'));
    const third = await runAgain(harness, first.id);
    expect(unmarked(await harness.text(`${third.folder}/report.md`))).not.toContain('|');
  });

  it('stops at a name that the new data lacks, unless that is allowed', async () => {
    const { harness, first } = await afterMarch({
      orchestrator: [query("SELECT count(*) AS orders FROM s WHERE region = 'East'"), 'Some'],
    });
    await harness.write('sales-2025-04.csv', salesCsv(4).replaceAll('East', 'West'));
    await expect(runAgain(harness, first.id)).rejects.toThrow('“Region: East” matches no rows');
    expect((await runAgain(harness, first.id, { allowsEmpty: true })).answer).toContain(
      'matches no rows',
    );
    const west = sales(4).filter(({ region }) => region === 'East').length;
    expect(
      (await runAgain(harness, first.id, { parameters: { 'text:East': 'West' } })).answer,
    ).toContain(`| ${west} |`);
  });

  it('leaves out questions, outside calls, edits and deletions, and says so', async () => {
    const { harness, first, before } = await afterMarch(
      {
        orchestrator: [
          call('ask_user', { question: 'Which?' }),
          call('remember', { text: 'Likes bars' }),
          query('SELECT sum(revenue) AS total FROM s'),
          call('edit_file', { path: 'log.md', old_text: 'log', new_text: 'log, again' }),
          call('delete', { path: 'old.txt' }),
          'Done',
        ],
      },
      { 'log.md': 'log', 'old.txt': 'old' },
    );
    const second = await runAgain(harness, first.id);
    expect([...second.calls.values()].map(({ name }) => name)).toEqual(['query_table']);
    expect(harness.snapshot()).toEqual(before);
    expect(second.answer).toMatch(
      /not asked again.*remember call.*edit of ~\/log.md.*deletion of ~\/old.txt/s,
    );
  });

  it('refuses a mission that computed over its own input', async () => {
    const { harness, first } = await afterMarch({
      orchestrator: [query('SELECT * FROM s LIMIT 5', 'sales-2025-03.csv'), 'Done'],
    });
    await expect(harness.describeRerun(first.id)).rejects.toThrow('in place');
  });
});
