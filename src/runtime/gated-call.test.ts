import { expect, test } from 'vitest';
import { z } from 'zod';
import { pendingApprovals } from '../core/mission/selectors';
import { defineTool } from '../core/tool';
import { createHarness } from '../kernel/testing/harness';
import { call, lastResult, scriptedBrain } from '../kernel/testing/scripted-brain';

const write = (path, content) => call('write_file', { path, content });
const orchestrating = (...turns) => scriptedBrain({ orchestrator: turns });
const reject = () => ({ decision: 'reject' });

test('creating a file and reworking that draft need no approval', async () => {
  const harness = await createHarness({
    brain: orchestrating(write('new.txt', 'a'), write('new.txt', 'b'), 'Done'),
  });
  expect((await harness.run('Go')).approvals.size).toBe(0);
  expect(await harness.text('new.txt')).toBe('b');
});

test('a draft that the person has touched is theirs', async () => {
  const harness = await createHarness({
    brain: orchestrating(
      write('new.txt', 'a'),
      () => harness.write('new.txt', 'mine').then(() => call('read_file', { path: 'new.txt' })),
      write('new.txt', 'b'),
      'Done',
    ),
  });
  await harness.run('Go', { answer: reject });
  expect(await harness.text('new.txt')).toBe('mine');
});

test('an approval names the true bytes, and nothing changes until it is given', async () => {
  const harness = await createHarness({
    brain: orchestrating(write('a.txt', 'new'), 'Done'),
    files: { 'a.txt': 'old' },
  });
  await harness.run('Go', {
    async answer({ subject }) {
      const [{ before, after }] = subject.changes;
      const texts = await Promise.all(
        [before, after].map(async ({ hash }) =>
          new TextDecoder().decode(await harness.readBlob(hash)),
        ),
      );
      expect([...texts, await harness.text('a.txt')]).toEqual(['old', 'new', 'old']);
      return { decision: 'approve' };
    },
  });
  expect(await harness.text('a.txt')).toBe('new');
  expect.assertions(2);
});

test.each([
  call('delete', { path: 'a.txt' }),
  call('move', { from: 'a.txt', to: 'b.txt' }),
  call('run_js', {
    code: 'require("fs").writeFileSync("extra.txt", ""); require("fs").unlinkSync("a.txt")',
  }),
])('a rejected $name changes nothing, and the model is told', async (risky) => {
  const harness = await createHarness({
    brain: orchestrating(risky, lastResult),
    files: { 'a.txt': 'keep' },
  });
  const before = harness.snapshot();
  expect((await harness.run('Go', { answer: reject })).answer).toContain(
    'The person rejected this',
  );
  expect(harness.snapshot()).toEqual(before);
});

test('allowing the like covers that folder, that kind of change and that mission only', async () => {
  const files = { 'd/a': '1', 'd/b': '1', 'd/c': '1', 'dd/e': '1' };
  const calls = [
    write('d/a', '2'),
    write('d/b', '2'),
    write('dd/e', '2'),
    call('delete', { path: 'd/c' }),
  ];
  const harness = await createHarness({ brain: orchestrating(calls, 'Done'), files });
  const askedAbout = async () => {
    const { approvals } = await harness.run('Go', {
      answer: () => ({ decision: 'approve', allowLike: true }),
    });
    return [...approvals.values()].map(({ subject }) => subject.changes[0].before.path);
  };
  expect(await askedAbout()).toEqual(['/home/d/a', '/home/dd/e', '/home/d/c']);
  for (const path of Object.keys(files)) await harness.write(path, '1');
  expect(await askedAbout()).toEqual(['/home/d/a', '/home/dd/e', '/home/d/c']);
});

test('an edit made while an approval waits is merged, and the merged change is shown again', async () => {
  const harness = await createHarness({
    brain: orchestrating(write('a.txt', 'ONE\n2\n3\n'), 'Done'),
    files: { 'a.txt': '1\n2\n3\n' },
  });
  const state = await harness.run('Go', {
    async answer(_, { approvals }) {
      if (approvals.size === 1) await harness.write('a.txt', '1\n2\nTHREE\n');
      return { decision: 'approve' };
    },
  });
  expect(state.approvals.size).toBe(2);
  expect(await harness.text('a.txt')).toBe('ONE\n2\nTHREE\n');
});

test('an approved delete does not take a file that was edited after it was shown', async () => {
  const harness = await createHarness({
    brain: orchestrating(call('delete', { path: 'd' }), lastResult),
    files: { 'd/a': '1' },
  });
  const state = await harness.run('Go', {
    answer: () => harness.write('d/new', '2').then(() => ({ decision: 'approve' })),
  });
  expect(state.answer).toContain('changed by someone else');
  expect(await harness.text('d/a')).toBe('1');
});

test('an agent cannot overwrite an edit made since it read the file, even where it need not ask', async () => {
  const harness = await createHarness({
    files: { 'a.txt': 'first\n' },
    brain: orchestrating(
      call('read_file', { path: 'a.txt' }),
      () => harness.write('a.txt', 'person\n').then(() => write('a.txt', 'agent\n')),
      lastResult,
    ),
  });
  await harness.setTier('autonomous');
  expect((await harness.run('Go')).answer).toContain('Read it again');
  expect(await harness.text('a.txt')).toBe('person\n');
});

test('a tool that throws after writing leaves nothing', async () => {
  const halfway = defineTool({
    name: 'halfway',
    description: '',
    parameters: z.object({}),
    async run(_, { files }) {
      await files.write('half.txt', new Uint8Array(1));
      throw new Error('Broke');
    },
  });
  const harness = await createHarness({
    brain: orchestrating(call('halfway'), lastResult),
    tools: [halfway],
  });
  expect(await harness.run('Go')).toMatchObject({ answer: 'Broke', files: [] });
  expect(harness.snapshot()).not.toHaveProperty(['/home/half.txt']);
});

test('a script cannot answer an approval, and an approval takes one answer', async () => {
  const harness = await createHarness({
    brain: orchestrating(call('delete', { path: 'a' }), 'Done'),
    files: { a: '' },
  });
  const mission = await harness.startMission('Go', []);
  const [{ id }] = pendingApprovals(
    await harness.until(mission, (state) => pendingApprovals(state)[0]),
  );
  await expect(
    harness.kernel.handle({ actor: 'script', command: 'z' }, 'answerApproval', [
      mission,
      id,
      { decision: 'approve' },
    ]),
  ).rejects.toThrow('Only the person');
  await harness.answerApproval(mission, id, { decision: 'reject' });
  await expect(harness.answerApproval(mission, id, { decision: 'approve' })).rejects.toThrow(
    'no longer waiting',
  );
  await harness.finish(mission);
  expect(harness.snapshot()).toHaveProperty(['/home/a']);
});
