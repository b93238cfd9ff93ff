import { beforeAll, expect, test } from 'vitest';
import { parentOf, resolvePath } from '../../core/paths';
import { createHarness, type Harness } from '../../kernel/testing/harness';
import { ask, datasets, leadOf, openWorkspace, rowsOf } from './testing/workspace';

let harness: Harness;
beforeAll(async () => {
  harness = await openWorkspace(
    datasets('seattle-weather.csv', 'penguins.json', 'airports.csv', 'stocks.csv'),
  );
});

const filesIn = (folder: string, { snapshot } = harness) =>
  Object.keys(snapshot()).filter((path) => parentOf(path) === folder);

test('an analysis has parallel steps, true findings, and links that all resolve', async () => {
  const { answer, folder, plans } = await ask(
    harness,
    'Analyze seattle-weather.csv and write a report',
  );
  const report = await harness.text(`${folder}/report.md`);
  for (const text of [answer, report]) {
    expect(text).toMatch(/1,461 rows.*6 columns.*2012-01-01.*2015-12-31/);
    expect(text).toMatch(/commonest weather is \*\*rain\*\*: \*\*641 rows/);
    expect(text).toContain('**sun** has the highest average temp_max, **19.86**');
  }
  const targets = [...report.matchAll(/\]\(([^)]+)\)/g)].map(([, href]) =>
    resolvePath(`${folder}/${href}`),
  );
  expect(targets.filter((path) => path.endsWith('.svg'))).toHaveLength(4);
  expect(Object.keys(harness.snapshot())).toEqual(expect.arrayContaining(targets));
  const steps = [...plans.values()][0]?.plan.steps ?? [];
  expect(steps.filter((step) => step.depends_on.length > 0).map((step) => step.agent)).toEqual([
    'Writer',
  ]);
});

test.each([
  ['Which weather has the highest average temp_max?', [['sun', '19.86']], 'seattle-weather.csv'],
  [
    'Average body mass per species',
    [
      ['Gentoo', '5,076.02'],
      ['Chinstrap', '3,733.09'],
      ['Adelie', '3,700.66'],
    ],
    'Left out 2 empty values',
  ],
  [
    'Top 3 states by number of airports',
    [
      ['AK', '263'],
      ['TX', '209'],
      ['CA', '205'],
    ],
    '**AK** has the most airports',
  ],
  [
    'Average price by symbol in 2009',
    [
      ['GOOG', '449.92'],
      ['AAPL', '150.39'],
      ['IBM', '109.30'],
      ['AMZN', '90.73'],
      ['MSFT', '22.87'],
    ],
    'Based on 60 of 560 rows',
  ],
  ['iata and state of airports in Bay Springs', [['00M', 'MS', 'Bay Springs']], '1 row'],
])('%s', async (goal, rows, words) => {
  const { answer, plans } = await ask(harness, goal);
  expect(rowsOf(answer)).toEqual(rows);
  expect(answer).toContain(words);
  expect(plans.size).toBe(0);
});

test('a chart comes with a short report and its figures', async () => {
  const { answer, folder } = await ask(
    harness,
    'Total precipitation by year in seattle-weather.csv, with a chart',
  );
  const rows = [
    ['2012', '1,226.00'],
    ['2013', '828.00'],
    ['2014', '1,232.80'],
    ['2015', '1,139.20'],
  ];
  const report = await harness.text(`${folder}/report.md`);
  expect([rowsOf(answer), rowsOf(report)]).toEqual([rows, rows]);
  expect(report).toContain('](chart.svg)');
  expect(await harness.text(`${folder}/chart.svg`)).toContain('Total precipitation by year');
});

test('feedback changes the plan, and a follow-up keeps the change', async () => {
  const feedback = ['only 2015', 'by weather instead'];
  const { answer, plans } = await ask(harness, 'chart total precipitation by year', {
    answer: () =>
      feedback.length > 0
        ? { decision: 'revise', text: feedback.shift() }
        : { decision: 'approve' },
  });
  expect(plans.size).toBe(3);
  expect(answer).toContain('total “precipitation” by “weather”, where “date” is in 2015');
  expect(rowsOf((await harness.run('now by year')).answer).map(([year]) => year)).toEqual(['2015']);
});

test('feedback that is not understood leaves the plan on offer, with the reason', async () => {
  const feedback = ['make it a pie chart', 'only the wet ones'];
  const { plans, folder } = await ask(harness, 'chart total precipitation by year', {
    answer: () =>
      feedback.length > 0 ? { decision: 'revise', text: feedback.shift() } : { decision: 'reject' },
  });
  expect([...plans.values()].map(({ plan }) => plan.summary)).toEqual([
    expect.stringContaining('a bar chart'),
    expect.stringContaining('a pie chart'),
    expect.stringMatching(/did not understand “wet”.*unchanged.*a pie chart/),
  ]);
  expect(filesIn(folder)).toEqual([]);
});

test('a given name that is taken gets a number', async () => {
  await harness.write('Documents/Q1 totals.csv', 'mine');
  const { answer } = await ask(
    harness,
    'average price by symbol in stocks.csv, save as Q1 totals.csv in Documents',
  );
  expect(answer).toContain('Q1 totals (2).csv');
  expect(await harness.text('Documents/Q1 totals.csv')).toBe('mine');
  expect(await harness.text('Documents/Q1 totals (2).csv')).toContain('GOOG');
});

test('converting keeps every row and leading zeros', async () => {
  await harness.write('codes.csv', 'zip,n\n00501,1\n10001,2\n10002,4\nTotal,7\n');
  const { folder } = await ask(harness, 'Convert codes.csv to JSON');
  expect(JSON.parse(await harness.text(`${folder}/codes.json`))).toEqual([
    { zip: '00501', n: 1 },
    { zip: '10001', n: 2 },
    { zip: '10002', n: 4 },
    { zip: 'Total', n: 7 },
  ]);
});

test('a format that cannot be written is refused before any plan', async () => {
  const { answer, plans } = await ask(harness, 'convert stocks.csv to PDF');
  expect([leadOf(answer), plans.size]).toEqual([
    expect.stringContaining('cannot save a table as .pdf'),
    0,
  ]);
});

test.each(['Book me a flight', 'find me a cheap flight to Houston', 'Write me a poem about rain'])(
  '%s needs a model',
  async (goal) => {
    const before = harness.snapshot();
    for (const attachments of [[], ['airports.csv']]) {
      const { answer } = await ask(harness, goal, { attachments });
      expect(answer).toMatch(/^This needs a model.*\(atrium:settings\).*Analyze a table/s);
    }
    expect(harness.snapshot()).toEqual(before);
  },
);

test('a reload at the plan’s review loses nothing', async () => {
  const first = await openWorkspace(datasets('stocks.csv'));
  const mission = await first.startMission('chart the average price by symbol in 2009', []);
  await first.until(mission, ({ approvals }) => approvals.size > 0);
  const second = await createHarness({ store: first.store });
  const { answer, folder } = await second.finish(mission);
  expect(leadOf(answer)).toContain('449.92');
  expect(filesIn(folder, second)).toContain(`${folder}/chart.svg`);
});
