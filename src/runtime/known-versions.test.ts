import { expect, test } from 'vitest';
import { createHarness } from '../kernel/testing/harness';
import { call, lastResult, latch, plan, scriptedBrain } from '../kernel/testing/scripted-brain';

const write = (content, path = 'n.md') => call('write_file', { path, content });
const read = call('read_file', { path: 'n.md' });

/** Runs the turns where no edit needs approval, with `person` as a turn's way to change the file first. */
async function unattended(turnsFor, steps = {}) {
  const person = (content, turn) => () => harness.write('n.md', content).then(() => turn);
  const brain = scriptedBrain({ orchestrator: [...turnsFor(person), lastResult], ...steps });
  const harness = await createHarness({ brain, files: { 'n.md': '1\n2\n3\n' } });
  await harness.setTier('autonomous');
  const { answer } = await harness.run('Go');
  return { answer, text: await harness.text('n.md') };
}

test('the write after a merge cannot erase what was merged in', async () => {
  const { answer, text } = await unattended((person) => [
    read,
    person('1\n2\n3\nPERSON\n', write('A\n2\n3\n')),
    write('B\n2\n3\n'),
  ]);
  expect(answer).toContain('Read it again');
  expect(text).toBe('A\n2\n3\nPERSON\n');
});

test('reading the file again lets the agent go on', async () => {
  const { text } = await unattended((person) => [
    read,
    person('1\n2\n3\nPERSON\n', write('A\n2\n3\n')),
    read,
    write('B\n'),
  ]);
  expect(text).toBe('B\n');
});

test('a search that opens the file does not count as reading it', async () => {
  const { text } = await unattended((person) => [
    read,
    person('1\n2\n3\nPERSON\n', call('grep', { pattern: 'zzz' })),
    write('A\n2\n3\n'),
  ]);
  expect(text).toBe('A\n2\n3\nPERSON\n');
});

test('writing back the version that was read is not reported as done when nothing changed', async () => {
  const { answer, text } = await unattended((person) => [
    read,
    person('BROKEN\n', write('1\n2\n3\n')),
  ]);
  expect(answer).toContain('Read it again');
  expect(text).toBe('BROKEN\n');
});

test('a step cannot blindly overwrite what a parallel step wrote', async () => {
  const written = latch();
  const { text } = await unattended(() => [plan({ id: 'a' }, { id: 'b' })], {
    a: [
      write('from a'),
      () => {
        written.open();
        return 'Done';
      },
    ],
    b: [() => written.opened.then(() => write('from b')), 'Done'],
  });
  expect(text).toBe('from a');
});

test('a figure computed from a file that then changed is not committed', async () => {
  const code = `const fs = require('fs');
    const text = fs.readFileSync('d.csv', 'utf8');
    fs.writeFileSync('d.csv', text.toUpperCase());
    fs.writeFileSync('rows.txt', String(text.split('\\n').length));`;
  const brain = scriptedBrain({ orchestrator: [call('run_js', { code }), lastResult] });
  const harness = await createHarness({ brain, files: { 'd.csv': 'n\n1\n2\n' } });
  const state = await harness.run('Go', {
    answer: () => harness.write('d.csv', 'n\n1\n2\n100\n').then(() => ({ decision: 'approve' })),
  });
  expect(state).toMatchObject({ answer: expect.stringContaining('Read it again'), files: [] });
});

test('increments that run together are each counted or refused', async () => {
  const harness = await createHarness({ files: { 'c.txt': '0' } });
  const code = `fs.writeFileSync('c.txt', String(Number(fs.readFileSync('c.txt', 'utf8')) + 1))`;
  const replies = await Promise.all([1, 2, 3].map(() => harness.callTool('run_js', { code })));
  expect(Number(await harness.text('c.txt'))).toBe(replies.filter(({ ok }) => ok).length);
});
