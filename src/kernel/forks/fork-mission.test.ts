import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { pendingApprovals } from '../../core/mission/selectors';
import { defineTool } from '../../core/tool';
import { fileTools } from '../../tools/files';
import { runAgain } from '../reruns/testing';
import { createHarness } from '../testing/harness';
import { A_MODEL, call, forever, plan, scriptedBrain } from '../testing/scripted-brain';

const write = (path, content = path) => call('write_file', { path, content });
const seqOf = (events, type, nth = 0) => events.filter((event) => event.type === type).at(nth).seq;
const waiting = async (harness, id) =>
  pendingApprovals(await harness.until(id, (state) => state.fork && pendingApprovals(state)[0]))[0];

async function open(scripts, files = {}) {
  const sent = [];
  const send = defineTool({
    name: 'web_fetch',
    description: 'Reaches outside.',
    parameters: z.object({}),
    outside: () => ({ description: 'send', target: 'site' }),
    async run() {
      sent.push(1);
      return { text: 'Sent', summary: 'Sent' };
    },
  });
  const brain = scriptedBrain(scripts);
  const harness = await createHarness({ brain, files, tools: [...fileTools, send] });
  await harness.useBrain(A_MODEL);
  return Object.assign(harness, { brain, sent });
}

/** A branch's files as text, by path. */
async function filesOf(harness, branch) {
  const nodes = (await harness.store.range(`node/${branch}/`)).map(([, node]) => node);
  const entries = nodes
    .filter(({ hash }) => hash)
    .map(async ({ path, hash }) => [
      path.slice('/home/'.length),
      new TextDecoder().decode(await harness.readBlob(hash)),
    ]);
  return Object.fromEntries(await Promise.all(entries));
}

const action = fc.constantFrom(
  [write('new.txt')],
  [write('old.txt', 'edited'), call('read_file', { path: 'old.txt' })],
  [call('web_fetch')],
  [call('ask_user', { question: 'Which?' })],
  [call('report_failure', { reason: 'No' })],
);
const answer = fc.constantFrom('approve', 'approve', 'approve', 'reject', 'revise', 'stop');

test('a fork from every event runs to an end, gives each call one result, and leaves its parent alone', async () => {
  const mission = fc.record({
    first: action,
    steps: fc.array(action, { minLength: 1, maxLength: 2 }),
    isChain: fc.boolean(),
    answers: fc.array(answer, { maxLength: 4 }),
    isUndone: fc.boolean(),
    review: fc.constantFrom('approve', 'approve', 'revise'),
    instruction: fc.constantFrom('', 'Do it another way'),
  });
  const property = fc.asyncProperty(mission, async (given) => {
    const ids = given.steps.map((_, index) => `s${index}`);
    const steps = ids.map((id, index) => ({
      id,
      depends_on: given.isChain ? ids.slice(0, index) : [],
    }));
    const harness = await open(
      {
        orchestrator: [given.first, plan(...steps), 'The answer'],
        ...Object.fromEntries(ids.map((id, index) => [id, [given.steps[index], 'Done']])),
      },
      { 'old.txt': 'old' },
    );
    const parent = await harness.startMission('Go', []);
    for (const decision of given.answers) {
      const state = await harness.until(parent, (now) => now.ended || pendingApprovals(now)[0]);
      const [approval] = pendingApprovals(state);
      if (approval && decision === 'stop') await harness.stopMission(parent);
      else if (approval) await harness.answerApproval(parent, approval.id, { decision, text: 'x' });
      if (decision === 'reject' && approval?.subject.kind === 'plan')
        await harness.waitForMission(parent);
    }
    await harness.finish(parent);
    if (given.isUndone) await harness.undoMission(parent, true);
    const [events, files] = [await harness.events(parent), harness.snapshot()];

    for (const { seq } of events) {
      const [sent, asked] = [harness.sent.length, []];
      const id = await harness.forkMission(parent, { seq, instruction: given.instruction });
      const fork = await harness.finish(id, ({ subject }) => {
        asked.push(subject.kind);
        return { decision: subject.kind === 'plan' ? given.review : 'approve' };
      });
      const own = await harness.events(id);
      const idsOf = (type) =>
        own.flatMap((event) => (event.type === type ? event.call : [])).sort();
      expect(idsOf('tool.result')).toEqual(idsOf('tool.call'));
      expect(own.filter(({ type }) => type === 'mission.done')).toHaveLength(1);
      expect([...fork.agents.values()].map(({ status }) => status)).not.toContain('running');
      expect(fork.answer).toMatch(/The answer$|^No$/);
      expect(harness.sent.length - sent).toBe(asked.filter((kind) => kind === 'outside').length);
    }
    expect([await harness.events(parent), harness.snapshot()]).toEqual([events, files]);
  });
  await fc.assert(property, { numRuns: 8 });
}, 60_000);

test('a fork has the files of that moment, with what the person had changed by then', async () => {
  const harness = await open(
    { orchestrator: [write('a.txt'), call('ask_user', { question: '?' }), write('b.txt'), 'Done'] },
    { 'mine.txt': 'first', 'gone.txt': 'here' },
  );
  const { id } = await harness.run('Go', {
    async answer() {
      await harness.write('mine.txt', 'second');
      await harness.callTool('delete', { path: 'gone.txt' });
      return { decision: 'approve', text: 'Yes' };
    },
  });
  await harness.write('mine.txt', 'third');
  const events = await harness.events(id);
  const early = await harness.forkMission(id, { seq: seqOf(events, 'approval.request') });
  await waiting(harness, early);
  const atFirst = { 'mine.txt': 'first', 'gone.txt': 'here', 'a.txt': 'a.txt' };
  expect(await filesOf(harness, early)).toEqual(atFirst);

  const late = await harness.finish(
    await harness.forkMission(id, { seq: seqOf(events, 'approval.answer') }),
  );
  expect(await filesOf(harness, late.id)).toEqual({
    'mine.txt': 'second',
    'a.txt': 'a.txt',
    'b.txt': 'b.txt',
  });
  expect(JSON.stringify(await harness.events(late.id))).not.toContain('"path":"/home/mine.txt"');

  const grandchild = await harness.forkMission(late.id, { seq: seqOf(events, 'approval.request') });
  await waiting(harness, grandchild);
  expect(await filesOf(harness, grandchild)).toEqual(atFirst);
  const { members } = await harness.listRelatives(grandchild);
  expect(members.map((member) => member.id)).toEqual([id, early, late.id, grandchild]);
});

test('a plan, a change, a grant and an effect that the parent was allowed all ask again', async () => {
  const harness = await open(
    {
      orchestrator: [
        plan({ id: 'a', agent: 'Researcher' }, { id: 'b', depends_on: ['a'] }),
        'Done',
      ],
      a: [call('web_fetch'), 'Done'],
      b: [write('x.txt', 'new'), write('y.txt', 'new'), 'Done'],
    },
    { 'x.txt': 'old', 'y.txt': 'old' },
  );
  const parent = await harness.run('Go', {
    answer: () => ({ decision: 'approve', allowLike: true }),
  });
  expect(parent.approvals.size).toBe(3);
  const events = await harness.events(parent.id);
  const askedFrom = async (seq) => {
    const asked = [];
    await harness.finish(await harness.forkMission(parent.id, { seq }), ({ subject }) => {
      asked.push(subject.description ?? subject.kind);
      return { decision: 'approve' };
    });
    return asked;
  };
  const edits = ['changes', 'changes'];
  expect(await askedFrom(seqOf(events, 'approval.answer', 0))).toEqual(['plan', 'send', ...edits]);
  expect(await askedFrom(seqOf(events, 'approval.answer', 1))).toEqual(['plan', 'send', ...edits]);
  expect(await askedFrom(seqOf(events, 'tool.effect'))).toEqual([
    'plan',
    'send again. It was interrupted, and may already have happened',
    ...edits,
  ]);
  const sent = harness.sent.length;
  expect(await askedFrom(seqOf(events, 'approval.answer', 2))).toEqual(['plan', ...edits]);
  expect(await askedFrom(seqOf(events, 'tool.result', 1))).toEqual(['plan', 'changes']);
  expect(await askedFrom(events.length)).toEqual([]);
  expect(harness.sent.length).toBe(sent);
});

test('an instruction ends the open plan, and reaches the orchestrator with what is done', async () => {
  const harness = await open({
    orchestrator: [plan({ id: 'a' }, { id: 'b', depends_on: ['a'] }), 'Steered'],
    a: ['Found 7'],
    b: [forever],
  });
  const parent = await harness.startMission('Go', []);
  const [review] = pendingApprovals(await harness.until(parent, (now) => pendingApprovals(now)[0]));
  await harness.answerApproval(parent, review.id, { decision: 'approve' });
  await harness.until(parent, ({ agents }) => agents.size === 3);
  await harness.pauseMission(parent);
  const before = await harness.events(parent);

  const id = await harness.forkMission(parent, { instruction: ' Only the first ' });
  expect(await harness.waitForMission(id)).toMatchObject({ status: 'done', answer: 'Steered' });
  const [report, note] = harness.brain.requests.at(-1).messages.slice(-2);
  expect(report.text).toMatch(/"a" \(done\):\nFound 7\n\nStep "b" \(skipped\)/);
  expect(note).toEqual({ role: 'user', text: 'Only the first' });
  expect(await harness.events(parent)).toEqual(before);
});

test('another model gets the earlier turns as text, without what was meant for the first', async () => {
  const secret = { type: 'opaque', opaque: 'signed' };
  const harness = await open({ orchestrator: [[write('a.txt'), secret], 'Done'] });
  const parent = await harness.run('Go');
  harness.brain.requests.length = 0;
  const brain = { ...A_MODEL, model: 'other' };
  const fork = await harness.finish(await harness.forkMission(parent.id, { brain }));
  expect(fork.brain).toEqual(brain);
  const [{ messages }] = harness.brain.requests;
  expect(messages).toEqual([{ role: 'user', text: expect.stringContaining('write_file') }]);
});

test('a fork survives a reload, and its stop and undo touch only its own files', async () => {
  const scripts = { orchestrator: [write('a.txt'), call('ask_user', { question: '?' }), 'Done'] };
  const first = await open(scripts);
  const parent = await first.run('Go');
  const id = await first.forkMission(parent.id, { seq: 1 });
  await waiting(first, id);
  const harness = await createHarness({ store: first.store, brain: first.brain, tools: fileTools });
  await harness.undoMission(id, false);
  expect((await harness.waitForMission(id)).status).toBe('stopped');
  expect(await filesOf(harness, id)).toEqual({});
  expect(await harness.text('a.txt')).toBe('a.txt');
});

test('a fork that is asked for twice is made once, and a bad request makes none', async () => {
  const harness = await open({ orchestrator: ['Done'] });
  const { id } = await harness.run('Go');
  for (const seq of [0, 1.5, 99, '1'])
    await expect(harness.forkMission(id, { seq })).rejects.toThrow(/Choose an event from 1 to/);
  await expect(harness.forkMission(id, { instruction: 7 })).rejects.toThrow(/must be text/);
  await expect(harness.forkMission(id, { instruction: 'x'.repeat(4001) })).rejects.toThrow(
    /at most/,
  );
  await expect(harness.forkMission(id, { brain: { id: 'x' } })).rejects.toThrow(/cannot be used/);
  await expect(harness.forkMission('nope', {})).rejects.toThrow(/no mission/);
  const send = () =>
    harness.kernel.handle({ actor: 'person', command: 'zzzz' }, 'forkMission', [id, {}]);
  expect(await send()).toBe(await send());
  expect((await harness.listRelatives(id)).members).toHaveLength(2);
});

test('the time between the parent’s work and the fork does not count as the fork’s', async () => {
  const harness = await open({ orchestrator: [plan({ id: 'a' }), 'Done'] });
  const parent = await harness.run('Go');
  const [now, day] = [Date.now, 86_400_000];
  const later = vi.spyOn(Date, 'now').mockImplementation(() => now() + day);
  const fork = await harness.finish(await harness.forkMission(parent.id, {}));
  later.mockRestore();
  const lengthOfStep = ({ agents }) =>
    [...agents.values()].map(({ started, ended }) => ended - started)[1];
  expect(lengthOfStep(fork)).toBe(lengthOfStep(parent));
  expect(fork.started - parent.started).toBeGreaterThanOrEqual(day);
  expect(fork.ended - fork.started).toBeLessThan(day);
});

test('pressing Run was a review of that repeat alone, and not of its fork', async () => {
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'sum' }), 'Done'],
    sum: [
      call('run_js', { code: "fs.writeFileSync('n.txt', fs.readFileSync('jan.txt', 'utf8'))" }),
      'Done',
    ],
  });
  const harness = await createHarness({ brain, files: { 'jan.txt': '1', 'feb.txt': '2' } });
  await harness.useBrain(A_MODEL);
  const repeat = await runAgain(harness, (await harness.run('Go')).id);
  const fork = await harness.finish(
    await harness.forkMission(repeat.id, { seq: 1, brain: { id: 'simulated' } }),
  );
  const asked = ({ approvals }) => [...approvals.values()].map(({ subject }) => subject.kind);
  expect([repeat.status, asked(repeat)]).toEqual(['done', []]);
  expect([fork.status, asked(fork)]).toEqual(['done', ['plan']]);
});
