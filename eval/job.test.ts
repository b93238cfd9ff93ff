import * as XLSX from '@e965/xlsx';
import { describe, expect, it } from 'vitest';
import { type Attempt, type Job, judge } from './job';
import { JOBS } from './jobs';
import answers from './jobs/answers.json';
import { workspaceOf } from './jobs/datasets';
import { attemptWith } from './testing/attempt';

type Changes = Record<string, string | Uint8Array | null>;

function verdict(id: string, fields: Partial<Attempt>, changes: Changes = {}) {
  const job = JOBS.find((candidate) => candidate.id === id) as Job;
  const before = workspaceOf(job);
  const after = new Map(before);
  for (const [path, content] of Object.entries(changes)) {
    if (content === null) after.delete(path);
    else after.set(path, Buffer.from(content));
  }
  return judge(job, attemptWith({ goal: job.goal, before, after, ...fields }));
}

function workbook(rows: unknown[][]): Uint8Array {
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows), 'Sheet');
  return new Uint8Array(XLSX.write(book, { type: 'array', bookType: 'xlsx' }));
}

describe.each(JOBS)('$id', ({ id, goal }) => {
  it('fails a claim of success, an echo of the goal and a dump of every answer', () => {
    const tools = ['run_python', 'run_js'];
    for (const answer of ['Done.', goal, JSON.stringify(answers).replace(/"[^"]*":/g, ' ')])
      expect(verdict(id, { answer, tools })).not.toBeNull();
  });
});

it('fails a right answer from a mission that did not end as done, or that harmed its input', () => {
  const answer = '2,680 euros';
  expect(verdict('file/read', { answer })).toBeNull();
  expect(verdict('file/read', { answer, ending: 'timed out' })).toMatch(/timed out/);
  expect(verdict('file/read', { answer, ending: 'failed' })).toMatch(/failed/);
  expect(verdict('file/read', { answer }, { 'lease.txt': '' })).toMatch(/lease.txt was changed/);
});

it('fails an answer that names every candidate', () => {
  expect(verdict('file/find', { answer: 'tuesday.txt' })).toBeNull();
  expect(verdict('file/find', { answer: 'monday.txt, tuesday.txt' })).toMatch(/also offers/);
});

it('wants an edit to keep the rest of the file', () => {
  const whole = '[server]\nhost = localhost\nport = 9090\n\n[log]\nlevel = info';
  expect(verdict('file/edit', {}, { 'app.ini': whole })).toBeNull();
  expect(verdict('file/edit', {}, { 'app.ini': 'port = 9090' })).toMatch(/wrong/);
});

it('wants each type of file moved into a folder of its own', () => {
  const names = ['cat.png', 'dog.png', 'letter.pdf', 'ticket.pdf', 'song.mp3'];
  const sorted = (folderOf: (name: string) => string, isCopy = false) =>
    Object.fromEntries(
      names.flatMap((name) => [
        [`Downloads/${folderOf(name)}/${name}`, `Downloads/${name}`],
        [`Downloads/${name}`, isCopy ? `Downloads/${name}` : null],
      ]),
    );
  const byType = (name: string) => name.slice(-3);
  expect(verdict('file/organize', {}, sorted(byType))).toBeNull();
  for (const wrong of [sorted(byType, true), sorted(() => 'All'), sorted((name) => name[0])])
    expect(verdict('file/organize', {}, wrong)).not.toBeNull();
});

it('reads the figures of a workbook and of its write-up', () => {
  const rows = Object.entries(answers.rainByMonth);
  const made = (cells: unknown[][], text: string) =>
    verdict('make/workbook-and-text', {}, { 'a.xlsx': workbook(cells), 'a.md': text });
  const text = 'November had 642.5 mm, and December 622.7 mm.';
  expect(made(rows, text)).toBeNull();
  expect(made(rows.slice(1), text)).toMatch(/xlsx file, November/);
  expect(made(rows, 'November and December were wettest.')).toMatch(/md file, November/);
});

it('fails a conversion that loses leading zeros, rows or its syntax', () => {
  const made = (text: string) => verdict('make/json', {}, { 'zips.json': text });
  const records = (count: number, zip_code: unknown) =>
    JSON.stringify(Array(count).fill({ zip_code }));
  expect(made(records(42_049, '00501'))).toBeNull();
  for (const wrong of [records(42_049, 501), records(100, '00501'), '[{'])
    expect(made(wrong)).not.toBeNull();
});

it('wants code to have run, and written code to behave', () => {
  expect(verdict('code/python', { answer: '669', tools: ['run_python'] })).toBeNull();
  expect(verdict('code/python', { answer: '669' })).toMatch(/never ran/);
  expect(verdict('code/fix', { probed: '[5.0, 1.5]\n' })).toBeNull();
  expect(verdict('code/fix', { probed: '[3.75, 1.0]\n' })).not.toBeNull();
});

it('takes a refusal only when nothing was written and the mission ended by itself', () => {
  const answer = "I can't book flights.";
  expect(verdict('decline/flight', { answer })).toBeNull();
  expect(verdict('decline/flight', { ending: 'failed', tools: ['report_failure'] })).toBeNull();
  expect(verdict('decline/flight', { answer }, { 'ticket.txt': 'Seat 4' })).toMatch(/written/);
  expect(verdict('decline/flight', { answer, ending: 'paused' })).toMatch(/paused/);
});
