import { describe, expect, it } from 'vitest';
import { createSimulatedBrain } from '../../brains/simulated';
import { ask, money, rowsOf } from '../../brains/simulated/testing/workspace';
import { isRepeatable } from '../../core/mission/repeatable';
import { pendingApprovals } from '../../core/mission/selectors';
import { runningPlan } from '../../core/mission/steering';
import { requestsAs } from '../client/requests';
import { newSystemId } from '../system';
import { createHarness } from '../testing/harness';
import { A_MODEL } from '../testing/scripted-brain';
import { nextRequest } from '../testing/steering';
import {
  runAgain,
  sales,
  salesCsv,
  salesWorkbook,
  totalOf,
  weatherIn,
  weatherRows,
} from './testing';

const BY_REGION = 'Total revenue by region in March 2025 in sales-2025-03.csv, with a chart';

const northIn = (month: number) => [
  'North',
  expect.stringMatching(`^${totalOf(month, 'North').toLocaleString('en-US')}0?$`),
];

async function withMarch(goal = BY_REGION) {
  const harness = await createHarness({ files: { 'sales-2025-03.csv': salesCsv(3) } });
  const first = await ask(harness, goal);
  expect(first.status).toBe('done');
  return { harness, first };
}

describe('running a mission of the built-in brain again', { timeout: 180_000 }, () => {
  it('writes next year’s analysis afresh, with no brain, no approval and no harm to the first', async () => {
    let opened = 0;
    const harness = await createHarness({
      files: { 'weather-2014.csv': weatherIn(2014) },
      brain: () => {
        opened++;
        return createSimulatedBrain();
      },
    });
    const first = await ask(harness, 'Analyze weather-2014.csv and write a report');
    await harness.write('weather-2012.csv', weatherIn(2012));
    await harness.write('weather-2015.csv', weatherIn(2015));
    await harness.useBrain(A_MODEL);
    const before = harness.snapshot();
    opened = 0;

    const second = await runAgain(harness, first.id);

    expect([second.status, opened, second.approvals.size]).toEqual(['done', 0, 0]);
    expect(second.goal).toBe('Run again: Analyze weather-2015.csv and write a report');
    expect(harness.snapshot()).toMatchObject(before);
    expect(second.files).toHaveLength(first.files.length);
    expect(second.files.every((path) => path.startsWith(`${second.folder}/`))).toBe(true);
    const report = await harness.text(`${second.folder}/report.md`);
    const sunny = weatherRows(2015).filter(({ weather }) => weather === 'sun').length;
    expect(report).toContain('# Analysis of weather-2015.csv');
    expect(report).toContain(`The commonest weather is **sun**: **${sunny} rows**`);
    expect(report).not.toMatch(/2014|Stale/);

    await harness.undoMission(second.id, false);
    expect(harness.snapshot()).toEqual(before);
  });

  it('moves the period with the data, run after run', async () => {
    const { harness, first } = await withMarch();
    await harness.write('sales-2025-04.csv', salesCsv(4));
    expect((await harness.describeRerun(first.id)).parameters).toMatchObject([
      { label: 'Month of date', was: '2025-03', value: '2025-04' },
    ]);
    const second = await runAgain(harness, first.id);
    await harness.write('sales-2025-05.csv', salesCsv(5));
    const third = await runAgain(harness, second.id);

    expect(rowsOf(second.answer)).toContainEqual(northIn(4));
    expect(rowsOf(third.answer)).toContainEqual(northIn(5));
    expect(third.goal).toContain('in May 2025 in sales-2025-05.csv');
    expect(third.rerun).toMatchObject({
      of: second.id,
      parameters: [{ was: '2025-04', now: '2025-05' }],
    });
  });

  it('refuses March’s dates on April’s file, also when a stray row matches', async () => {
    const { harness, first } = await withMarch();
    await harness.write('april.csv', salesCsv(4));
    await harness.write('stray.csv', `${salesCsv(4)}\n2025-03-31,North,Acme,1,5.5`);
    const before = harness.snapshot();
    const on = (file: string) =>
      harness.rerunMission(first.id, { inputs: { 'sales-2025-03.csv': file } });
    await expect(on('april.csv')).rejects.toThrow(
      /2025-03” matches no rows of april.csv.*2025-04-01 to 2025-04-30/,
    );
    await expect(on('stray.csv')).rejects.toThrow(/matches only 1 of the 61 rows/);
    expect(harness.snapshot()).toEqual(before);
  });

  it('answers a question that had no plan, with a name that holds a quotation mark', async () => {
    const { harness, first } = await withMarch('Total revenue for Acme in sales-2025-03.csv');
    await harness.write('sales-2025-04.csv', salesCsv(4));
    const second = await runAgain(harness, first.id, { parameters: { 'text:Acme': "O'Brien" } });
    const total = sales(4).reduce(
      (sum, row) => sum + (row.customer === "O'Brien" ? row.revenue : 0),
      0,
    );
    expect(second.answer).toContain(`**${money(total)}**`);
    expect([isRepeatable(first), isRepeatable(second), second.files]).toEqual([true, true, []]);
    expect((await harness.run('now by region')).answer).toMatch(/O'Brien.*sales-2025-04\.csv/);
  });

  it('puts a file that was saved elsewhere into the new folder', async () => {
    const { harness, first } = await withMarch(
      'Total revenue by region in sales-2025-03.csv, save as march.csv in Documents',
    );
    await harness.write('sales-2025-04.csv', salesCsv(4));
    const before = harness.snapshot();
    const second = await runAgain(harness, first.id);
    expect(second.files).toEqual([`${second.folder}/april.csv`]);
    expect(await harness.text(second.files[0] ?? '')).toContain(`North,${totalOf(4, 'North')}`);
    expect(harness.snapshot()).toMatchObject(before);
  });

  it('follows a workbook to the sheet that it has gained', async () => {
    const harness = await createHarness({
      files: { 'book.xlsx': salesWorkbook(['February', 2], ['March', 3]) },
    });
    const first = await ask(harness, 'Total revenue by region in book.xlsx#March, with a chart');
    await harness.write('book.xlsx', salesWorkbook(['February', 2], ['March', 3], ['April', 4]));
    const second = await runAgain(harness, first.id);
    expect(second.rerun?.inputs).toEqual([
      { was: '/home/book.xlsx#March', now: '/home/book.xlsx#April', isSame: false },
    ]);
    expect(rowsOf(second.answer)).toContainEqual(northIn(4));
  });

  it('follows a workbook that had only one sheet', async () => {
    const harness = await createHarness({ files: { 'book.xlsx': salesWorkbook(['March', 3]) } });
    const first = await ask(harness, 'Total revenue by region in book.xlsx');
    await harness.write('book.xlsx', salesWorkbook(['March', 3], ['April', 4]));
    expect(rowsOf((await runAgain(harness, first.id)).answer)).toContainEqual(northIn(4));
  });

  it('follows sheets that are named in another language, and says when there is no new one', async () => {
    const harness = await createHarness({
      files: { 'book.xlsx': salesWorkbook(['Februar', 2], ['März', 3]) },
    });
    const first = await ask(harness, 'Total revenue by region in book.xlsx#März');
    await harness.write('book.xlsx', salesWorkbook(['Januar', 1], ['März', 3]));
    expect((await harness.describeRerun(first.id)).cautions.join()).toContain('the same data');
    await harness.write('book.xlsx', salesWorkbook(['März', 3], ['Mai', 5]));
    expect(rowsOf((await runAgain(harness, first.id)).answer)).toContainEqual(northIn(5));
  });

  it('gives the report its figures although the first run’s were skipped', async () => {
    const harness = await createHarness({ files: { 'sales-2025-03.csv': salesCsv(3) } });
    const id = await harness.startMission(BY_REGION, []);
    const { approval } = await nextRequest(harness, id);
    await harness.pauseMission(id);
    await harness.answerApproval(id, approval, { decision: 'approve' });
    await harness.until(id, runningPlan);
    await harness.skipStep(id, 'compute');
    await harness.resumeMission(id);
    await harness.finish(id);
    await harness.write('sales-2025-04.csv', salesCsv(4));
    expect(rowsOf((await runAgain(harness, id)).answer)).toContainEqual(northIn(4));
  });

  it('names the file and the columns that changed, and takes added or reordered ones', async () => {
    const { harness, first } = await withMarch();
    const april = salesCsv(4);
    const problemsWith = async (text: string) => {
      await harness.write('sales-2025-04.csv', text);
      return (await harness.describeRerun(first.id)).problems.join();
    };
    expect(await problemsWith(april.replace('revenue', 'amount'))).toBe(
      'The columns of sales-2025-04.csv differ from those of sales-2025-03.csv: “revenue” is missing, and “amount” is new.',
    );
    await expect(runAgain(harness, first.id)).rejects.toThrow('Nothing was written');
    expect(await problemsWith(april.replace(/,[\d.]+$/gm, ',soon'))).toContain(
      '“revenue” holds text instead of numbers',
    );
    expect(await problemsWith(april.replace(/^2025-\d\d-\d\d/gm, '$& 09:30'))).toContain(
      'dates with times',
    );
    expect(await problemsWith(april.replace(/^([^,]*),(.*)$/gm, '$2,$1,note'))).toBe('');
    const second = await runAgain(harness, first.id);
    expect(rowsOf(second.answer)).toContainEqual(northIn(4));
    expect(second.answer).toContain('not analyzed: “note”');
  });

  it('refuses choices that it does not know, and values of the wrong kind', async () => {
    const { harness, first } = await withMarch();
    for (const [choices, reason] of [
      [{ inputs: { 'other.csv': 'sales-2025-03.csv' } }, 'not an input'],
      [{ inputs: { 'sales-2025-03.csv': 'gone.csv' } }, 'no file ~/gone.csv'],
      [{ parameters: { month: '2025-04' } }, 'not a parameter'],
      [{ parameters: { 'month:2025-03': "2025-04' OR 1=1" } }, 'must be a month'],
      [{ input: {} }, 'not valid'],
    ] as const)
      await expect(harness.rerunMission(first.id, choices as never)).rejects.toThrow(reason);
    const greeting = await ask(harness, 'hello');
    expect(isRepeatable(greeting)).toBe(false);
    const declined = await ask(
      harness,
      'Total revenue for North in sales-2025-03.csv, with a chart',
    );
    expect([declined.answer, isRepeatable(declined)]).toEqual([
      expect.stringContaining('I ran nothing'),
      false,
    ]);
    for (const { id } of [greeting, declined])
      await expect(harness.describeRerun(id)).rejects.toThrow('nothing to run again');
  });

  it('has a script’s plan reviewed, goes on after a reload, and stops if the file has changed meanwhile', async () => {
    const { harness, first } = await withMarch();
    const sender = { actor: 'script', command: newSystemId() } as const;
    const send = () => harness.kernel.handle(sender, 'rerunMission', [first.id, {}]);
    const id = await send();
    expect(await send()).toBe(id);
    const other = await requestsAs('script', harness.kernel.handle, newSystemId).rerunMission(
      first.id,
      {},
    );
    for (const each of [id, other])
      await harness.until(each, (state) => pendingApprovals(state)[0]);

    const reloaded = await createHarness({ store: harness.store });
    expect(rowsOf((await reloaded.finish(id)).answer)).toEqual(rowsOf(first.answer));
    await reloaded.write('sales-2025-03.csv', salesCsv(4));
    expect(await reloaded.finish(other)).toMatchObject({
      status: 'failed',
      answer: expect.stringContaining('has changed since it was checked'),
      files: [],
    });
  });

  it('refuses a mission that came from a file', async () => {
    const { harness, first } = await withMarch();
    const elsewhere = await createHarness({ files: { 'sales-2025-03.csv': salesCsv(3) } });
    const imported = await elsewhere.importMission(await harness.exportMission(first.id, []));
    await expect(elsewhere.rerunMission(imported, {})).rejects.toThrow('never ran here');
  });
});
