import { describe, expect, it } from 'vitest';
import { money } from '../../brains/simulated/testing/workspace';
import { createHarness } from '../testing/harness';
import { A_MODEL, call, scriptedBrain } from '../testing/scripted-brain';
import { revenueIn, runAgain, salesCsv, salesWorkbook, withDecimalCommas } from './testing';

const [MARCH, APRIL] = [salesCsv(3), salesCsv(4)];
const [TO_MARCH, TO_APRIL] = [salesCsv(1, 2, 3), salesCsv(1, 2, 3, 4)];
const APRIL_TOTAL = `| ${revenueIn(4).toLocaleString('en-US')} |`;

const byMonth = (csv: string) => csv.replace('date', 'month').replace(/(?<=\d-\d\d)-\d\d/g, '');
const reordered = (csv: string) => csv.replace(/^([^,]*),(.*)$/gm, 'note,$2,$1');
const query = (sql: string) => call('query_table', { sql, tables: { s: 's.csv' } });
const totalWhere = (condition: string) =>
  query(`SELECT sum(revenue) AS total FROM s WHERE ${condition}`);
const totalInJs = (mark: string, condition = 'true') =>
  call('run_js', {
    code: `const lines = String(require('fs').readFileSync('s.csv')).split('\\n').slice(1);
      const rows = lines.map((line) => line.split('${mark}')).filter((row) => ${condition});
      console.log(lines.length, 'lines, total', rows.reduce((sum, row) => sum + parseFloat(row[4]), 0));`,
  });

/** A model works on `s.csv`, which is then replaced. */
async function replacing(was: string, now: string, work: ReturnType<typeof call>) {
  const brain = scriptedBrain({ orchestrator: [work, 'Done'] });
  const harness = await createHarness({ brain, files: { 's.csv': was } });
  await harness.useBrain(A_MODEL);
  const { id } = await harness.run('Report');
  await harness.write('s.csv', now);
  return { harness, id, form: await harness.describeRerun(id) };
}

describe('dates on new data', { timeout: 180_000 }, () => {
  it.each([
    ['month(date) = 3', TO_MARCH, TO_APRIL],
    ["monthname(date) = 'March'", TO_MARCH, TO_APRIL],
    ["strftime(date, '%b') = 'Mar'", MARCH, APRIL],
    ["strftime(date, '%m/%Y') = '03/2025'", TO_MARCH, TO_APRIL],
    ["date::text LIKE '%-03-%'", TO_MARCH, TO_APRIL],
    ["date > '2025-02-28' AND date < '2025-04-01'", TO_MARCH, TO_APRIL],
    ["month = '2025-03'", byMonth(TO_MARCH), byMonth(TO_APRIL)],
    [
      "date BETWEEN '2025-03-01' AND '2025-03-31'",
      MARCH,
      salesCsv(4, 5).replace(/\n2025-05-11.*/s, ''),
    ],
  ])('gives April’s total for %s', async (condition, was, now) => {
    const { harness, id } = await replacing(was, now, totalWhere(condition));
    expect((await runAgain(harness, id)).answer).toContain(APRIL_TOTAL);
  });

  it.each([
    ["strftime(date, '%Y-%m') IN ('2025-02', '2025-03')", TO_APRIL, ['2025-03', '2025-04'], false],
    [
      "date BETWEEN '2025-01-01' AND '2025-03-31'",
      salesCsv(1, 2, 3, 4, 5, 6),
      ['2025-04-01', '2025-06-30'],
      false,
    ],
    ["date BETWEEN '2025-01-01' AND '2025-03-31'", TO_APRIL, ['2025-01-01', '2025-03-31'], true],
    ['year(date) = 2025 AND month(date) = 1', TO_APRIL, ['2025', '1'], true],
    ["date >= '2025-02-01'", TO_APRIL, ['2025-02-01'], false],
  ])(
    'in a file that grew, moves %s or says that it has not',
    async (condition, now, values, isLeft) => {
      const { form } = await replacing(TO_MARCH, now, totalWhere(condition));
      expect(form.parameters.map(({ value }) => value)).toEqual(values);
      expect(form.cautions.join().includes('leaves out the newest rows')).toBe(isLeft);
    },
  );

  it('says that a file’s name keeps a month that the figures have outgrown', async () => {
    const sql = 'SELECT max(date) AS latest FROM s';
    const work = call('query_table', { sql, tables: { s: 's.csv' }, save_as: 'to-2025-03.csv' });
    const { form } = await replacing(TO_MARCH, TO_APRIL, work);
    expect(form.cautions.join()).toContain('“2025-03” stays as it was');
  });

  it('moves a month that code cuts from a date', async () => {
    const work = totalInJs(',', "row[0].slice(5, 7) === '03'");
    const { harness, id } = await replacing(MARCH, APRIL, work);
    expect((await runAgain(harness, id)).answer).toContain(`total ${revenueIn(4)}\n`);
  });
});

describe('a file that is written another way', { timeout: 180_000 }, () => {
  it('is read alike by SQL', async () => {
    const { harness, id } = await replacing(MARCH, APRIL, totalWhere('month(date) = 3'));
    await harness.write('de.csv', withDecimalCommas(APRIL));
    await harness.write('book.xlsx', salesWorkbook(['Sheet1', 4]));
    await harness.write(
      'other.csv',
      reordered(APRIL).replace(/Acme|O'Brien|Birch & Co|Delta/g, '7'),
    );
    for (const file of ['de.csv', 'book.xlsx', 'other.csv'])
      expect((await runAgain(harness, id, { inputs: { 's.csv': file } })).answer).toContain(
        APRIL_TOTAL,
      );
  });

  it.each([
    [';', withDecimalCommas(APRIL), /“revenue” is written like \d+,25 instead of \d+\.25/],
    [',', withDecimalCommas(APRIL), /semicolons instead of commas/],
    [',', APRIL.replace(/,20.25$/m, ',"1,020.25"'), /written like 1,020.25/],
    [',', `${APRIL}\nTotal,,,,${revenueIn(4)}`, /counted twice/],
    [',', APRIL.replace(/^([^,]*),(.*)$/gm, '$2,$1'), /changed places/],
  ])('stops code that would misread it (%#)', async (mark, now, problem) => {
    const { form } = await replacing(MARCH.replaceAll(',', mark), now, totalInJs(mark));
    expect(form.problems.join()).toMatch(problem);
  });

  it('may have other columns if code takes them by name', async () => {
    const code = `import csv
reader = csv.DictReader(open('s.csv'))
print(sum(float(row['revenue']) for row in reader))`;
    const { harness, id } = await replacing(MARCH, reordered(APRIL), call('run_python', { code }));
    expect((await runAgain(harness, id)).answer).toContain(`${revenueIn(4)}.0\n`);
  });
});

describe('names and earlier results', { timeout: 180_000 }, () => {
  it.each([
    ["region <> 'East'", '“region” is never “East”'],
    ["region IN ('North', 'South', 'East')", 'may leave out “Eastern”'],
  ])('says that %s no longer does what it did', async (condition, caution) => {
    const { form } = await replacing(
      MARCH,
      APRIL.replaceAll('East', 'Eastern'),
      totalWhere(condition),
    );
    expect(form.cautions.join()).toContain(caution);
  });

  it.each([
    ['costs.csv', 'joined.csv'],
    ['Missions/totals/totals.csv', 'stale-joined.csv'],
  ])('does not pass off %s, which has stayed, as April’s', async (kept, joined) => {
    const title = 'Revenue by region, March 2025';
    const save = (sql: string, tables: Record<string, string>, save_as: string) =>
      call('query_table', { sql, tables, save_as });
    const brain = scriptedBrain({
      orchestrator: [
        query('SELECT sum(revenue) AS total FROM s'),
        save('SELECT * FROM t', { t: kept }, 'copy.csv'),
        call('make_chart', {
          table: 'copy.csv',
          kind: 'bar',
          x: 'region',
          y: 'total',
          title,
          save_as: 'chart.svg',
        }),
        save(
          'SELECT count(*) AS orders FROM s JOIN t USING (region)',
          { s: 's.csv', t: 'copy.csv' },
          'joined.csv',
        ),
        'Done',
      ],
    });
    const files = { 's.csv': MARCH, [kept]: 'region,total\nNorth,3265.25\nSouth,3153.25' };
    const harness = await createHarness({ brain, files });
    await harness.useBrain(A_MODEL);
    const { id } = await harness.run('Report');
    await harness.write('s.csv', APRIL);
    const second = await runAgain(harness, id);
    expect(await harness.text(`${second.folder}/stale-chart.svg`)).toContain(`(Stale) ${title}`);
    expect(second.files).toContain(`${second.folder}/${joined}`);
    expect(second.answer).toContain(APRIL_TOTAL);
    expect(second.answer).not.toContain(money(3265.25));
  });
});
