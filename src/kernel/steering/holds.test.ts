import { expect, test } from 'vitest';
import { z } from 'zod';
import { activityOf, netChanges } from '../../core/mission/selectors';
import { defineTool } from '../../core/tool';
import { fileTools } from '../../tools/files';
import { createHarness } from '../testing/harness';
import { call, forever, latch, plan, scriptedBrain } from '../testing/scripted-brain';
import { letTimePass, nextRequest, openWithModel, statusesOf } from '../testing/steering';

/** Plays `turns` for every goal but the one that `letTimePass` gives. */
const brainFor = (turns, steps = {}) => {
  const main = scriptedBrain({ orchestrator: turns, ...steps });
  const other = scriptedBrain({ orchestrator: ['Listed'] });
  return {
    requests: main.requests,
    complete: (request, signal) =>
      (request.task.goal === 'ls ~' ? other : main).complete(request, signal),
  };
};

const holdsOf = async (harness) =>
  Object.fromEntries(
    (await harness.listMissions(null, 20)).map(({ goal, status, hold }) => [goal, hold ?? status]),
  );

test('a pause lets the turn in flight land, starts none of its calls, and outlasts a reload', async () => {
  const [asked, reply] = [latch(), latch()];
  const brain = brainFor([
    () => {
      asked.open();
      return reply.opened;
    },
    'Done',
  ]);
  const first = await openWithModel({ brain });
  const mission = await first.startMission('Go', []);
  await asked.opened;
  await first.pauseMission(mission);
  reply.open(call('write_file', { path: 'a.txt', content: 'a' }));
  const paused = await first.until(mission, ({ calls }) => calls.size === 1);
  expect(activityOf(paused).kind).toBe('paused');
  await letTimePass(first);

  const second = await createHarness({ brain, tools: fileTools, store: first.store });
  await letTimePass(second);
  expect(second.snapshot()).not.toHaveProperty(['/home/a.txt']);
  expect(await holdsOf(second)).toMatchObject({ Go: 'paused' });
  await second.resumeMission(mission);
  expect(await second.finish(mission)).toMatchObject({ status: 'done', files: ['/home/a.txt'] });
  const holds = (await second.events(mission)).filter(({ type }) => /pause|resume/.test(type));
  expect(holds.map(({ actor }) => actor)).toEqual(['person', 'person']);
});

test('no step starts during a pause, and Stop still ends the mission', async () => {
  const [asked, reply] = [latch(), latch()];
  const a = () => {
    asked.open();
    return reply.opened;
  };
  const brain = brainFor([plan({ id: 'a' }, { id: 'b', depends_on: ['a'] })], { a: [a] });
  const harness = await openWithModel({ brain });
  const mission = await harness.startMission('Go', []);
  await asked.opened;
  await harness.pauseMission(mission);
  reply.open('Done');
  await harness.until(mission, (state) => statusesOf(state).a === 'done');
  await letTimePass(harness);
  await harness.stopMission(mission);
  const state = await harness.finish(mission);
  expect(state).toMatchObject({ status: 'stopped', hold: null });
  expect(statusesOf(state)).toEqual({ a: 'done', b: 'skipped' });
  await expect(harness.pauseMission(mission)).rejects.toThrow('already ended');
  await expect(harness.resumeMission(mission)).rejects.toThrow('already ended');
});

test('an outside effect that is approved during a pause waits for the resume', async () => {
  let sent = 0;
  const send = defineTool({
    name: 'send',
    description: '',
    parameters: z.object({}),
    outside: () => ({ description: 'send the letter', target: 'post' }),
    run: async () => ({ text: `Letter ${++sent}`, summary: '' }),
  });
  const harness = await openWithModel({ tools: [send], brain: brainFor([call('send'), 'Done']) });
  const mission = await harness.startMission('Go', []);
  const { approval } = await nextRequest(harness, mission);
  await harness.pauseMission(mission);
  await harness.answerApproval(mission, approval, { decision: 'approve' });
  await letTimePass(harness);
  expect(sent).toBe(0);
  await harness.resumeMission(mission);
  await harness.finish(mission);
  expect(sent).toBe(1);
});

test('a step’s change that is approved during a pause is applied at once, also after a reload', async () => {
  const a = async () => {
    await first.setTier('touch');
    return call('delete', { path: 'old.txt' });
  };
  const brain = brainFor([plan({ id: 'a' })], { a: [a] });
  const first = await openWithModel({ brain, files: { 'old.txt': 'old' } });
  const mission = await first.startMission('Go', []);
  const { approval } = await nextRequest(first, mission);
  await first.pauseMission(mission);

  const second = await createHarness({ brain, tools: fileTools, store: first.store });
  await second.answerApproval(mission, approval, { decision: 'approve' });
  await second.until(mission, (state) => netChanges(state)[0]);
  expect(second.snapshot()).not.toHaveProperty(['/home/old.txt']);
});

async function openQueue(goals) {
  const ends = Object.fromEntries(goals.map((goal) => [goal, latch()]));
  const brain = brainFor([({ task }) => ends[task.goal].opened]);
  const harness = await openWithModel({ brain });
  await harness.changeSettings({ parallelMissions: 1 });
  const ids = await Promise.all(goals.map((goal) => harness.startMission(goal, [])));
  const started = (from, index) => from.until(ids[index], ({ agents }) => agents.size > 0);
  return { harness, brain, ends, ids, started };
}

test('missions past the limit start in order, across a reload, knowing the answers before them', async () => {
  const { harness, brain, ends, ids, started } = await openQueue(['A', 'B', 'C']);
  expect(await holdsOf(harness)).toEqual({ A: 'running', B: 'queued', C: 'queued' });
  const second = await createHarness({ brain, tools: fileTools, store: harness.store });
  await second.write('late.txt', '');
  ends.A.open('Answer A');
  const b = await started(second, 1);
  expect(b.history.map(({ answer }) => answer)).toEqual(['Answer A']);
  expect(b.agents.get('orchestrator').prompt).toContain('late.txt');
  expect(await holdsOf(second)).toEqual({ A: 'done', B: 'running', C: 'queued' });
  ends.B.open('Answer B');
  ends.C.open('Answer C');
  await second.finish(ids[2]);
  expect(
    brain.requests
      .at(-1)
      .messages.slice(0, 4)
      .map(({ text }) => text),
  ).toEqual(['A', 'Answer A', 'B', 'Answer B']);
});

test('a follow-up far back in the queue is told of those before it, not of those behind it', async () => {
  const { harness, ends, ids, started } = await openQueue([...'ABCDEFGHIJ']);
  ends.J.open('Answer J');
  await harness.resumeMission(ids[9]);
  await harness.finish(ids[9]);
  ends.A.open('Answer A');
  expect((await started(harness, 1)).history.map(({ goal }) => goal)).toEqual(['A']);
});

test('Stop, a pause and a higher limit each move the queue, which an obvious command skips', async () => {
  const { harness, brain, ids, started } = await openQueue(['A', 'B', 'C', 'D', 'E']);
  await letTimePass(harness);
  await expect(harness.pauseMission(ids[1])).rejects.toThrow('still in the queue');
  await harness.stopMission(ids[1]);
  await harness.pauseMission(ids[0]);
  await started(harness, 2);
  await harness.changeSettings({ parallelMissions: 2 });
  await started(harness, 3);
  await letTimePass(harness);
  expect(await holdsOf(harness)).toMatchObject({
    A: 'paused',
    B: 'stopped',
    C: 'running',
    D: 'running',
    E: 'queued',
  });
  expect(brain.requests.map(({ task }) => task.goal)).not.toContain('B');
});

test('a fork waits in the queue too, and inherits no pause', async () => {
  const { harness, ends, ids, started } = await openQueue(['A', 'B']);
  await started(harness, 0);
  await harness.pauseMission(ids[0]);
  await started(harness, 1);
  const fork = await harness.forkMission(ids[0], { seq: (await harness.events(ids[0])).length });
  expect((await harness.listMissions(null, 1))[0]).toMatchObject({ id: fork, hold: 'queued' });
  ends.A.open('Answer A');
  ends.B.open('Answer B');
  expect(await harness.finish(fork)).toMatchObject({ answer: 'Answer A', history: [] });
});

test('four run at once by default, and a limit that makes no sense is refused', async () => {
  const harness = await openWithModel({ brain: brainFor([forever]) });
  for (const goal of 'ABCDE') await harness.startMission(goal, []);
  expect(await holdsOf(harness)).toMatchObject({ D: 'running', E: 'queued' });
  for (const parallelMissions of [0, 1.5, 17])
    await expect(harness.changeSettings({ parallelMissions })).rejects.toThrow('cannot be used');
});
