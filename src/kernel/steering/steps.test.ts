import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Refusal } from '../../core/errors';
import { pendingApprovals } from '../../core/mission/selectors';
import { defineTool } from '../../core/tool';
import { fileTools } from '../../tools/files';
import { createHarness } from '../testing/harness';
import { call, forever, lastResult, latch, plan, scriptedBrain } from '../testing/scripted-brain';
import { agentAt, nextRequest, openWithModel, statusesOf } from '../testing/steering';

const isRetry = ({ messages }) => /earlier attempt/.test(messages[0].text);
const reaches = (harness, mission, step, status) =>
  harness.until(mission, (state) => statusesOf(state)[step] === status);

function expectOneResultEach(events) {
  const idsOf = (type) => events.flatMap((event) => (event.type === type ? event.call : [])).sort();
  expect(idsOf('tool.result')).toEqual(idsOf('tool.call'));
}

test('a retry aborts the tool at work, drops what it staged, and starts a new attempt', async () => {
  const [entered, release] = [latch(), latch()];
  const slow = defineTool({
    name: 'run_js',
    description: '',
    parameters: z.object({}),
    async run(_, { files, signal }) {
      await files.write('late.txt', new Uint8Array());
      entered.open(signal);
      await release.opened;
      return { text: 'Ran', summary: '' };
    },
  });
  const again = () => {
    release.open();
    return 'Second try';
  };
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'a' }), lastResult],
    a: [(request) => (isRetry(request) ? again() : [call('run_js'), call('run_js')])],
  });
  const harness = await openWithModel({ brain, tools: [slow] });
  const mission = await harness.startMission('Go', []);
  const signal = await entered.opened;
  await harness.retryStep(mission, 'a');
  expect(signal.aborted).toBe(true);
  const state = await harness.finish(mission);
  expect(state).toMatchObject({ status: 'done', files: [] });
  expect(state.answer).toContain('Second try');
  expectOneResultEach(await harness.events(mission));
});

test('after a retry of a failed step, the steps that it blocked run', async () => {
  const side = latch();
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'a' }, { id: 'b', depends_on: ['a'] }, { id: 'side' }), 'Done'],
    a: [(request) => (isRetry(request) ? 'Mended' : call('report_failure', { reason: 'No' }))],
    side: [() => side.opened],
  });
  const harness = await openWithModel({ brain });
  const mission = await harness.startMission('Go', []);
  await reaches(harness, mission, 'a', 'failed');
  await expect(harness.retryStep(mission, 'b')).rejects.toThrow('yet to start');
  await expect(harness.skipStep(mission, 'z')).rejects.toThrow('no such step');
  await harness.retryStep(mission, 'a');
  await reaches(harness, mission, 'b', 'done');
  await expect(harness.retryStep(mission, 'a')).rejects.toThrow('already done');
  await expect(harness.skipStep(mission, 'a')).rejects.toThrow('already done');
  side.open('Done');
  expect((await harness.finish(mission)).status).toBe('done');
});

test('a skip withdraws the step’s request, and what follows runs and is told', async () => {
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'a' }, { id: 'b', depends_on: ['a'] }), 'Finished'],
    a: [call('ask_user', { question: 'Sure?' })],
    b: [forever],
  });
  const first = await openWithModel({ brain });
  const mission = await first.startMission('Go', []);
  const { approval } = await nextRequest(first, mission);
  await first.skipStep(mission, 'a');
  const running = await reaches(first, mission, 'b', 'running');
  expect(pendingApprovals(running)).toEqual([]);
  expect(running.agents.get(agentAt(running, 'b')).prompt).toContain('The person skipped "a"');
  await expect(first.answerApproval(mission, approval, { decision: 'approve' })).rejects.toThrow(
    'no longer waiting',
  );
  await expect(first.retryStep(mission, 'a')).rejects.toThrow('“b” has already started');

  const second = await createHarness({
    brain: scriptedBrain({ orchestrator: ['Finished'] }),
    store: first.store,
    tools: fileTools,
  });
  expect(await second.finish(mission)).toMatchObject({
    status: 'done',
    answer: 'You skipped “a”.\n\nFinished',
  });
});

test('a step skipped ahead of time keeps the order, and hands on what it was to use', async () => {
  const a = latch();
  const brain = scriptedBrain({
    orchestrator: [
      plan({ id: 'a' }, { id: 'b', depends_on: ['a'] }, { id: 'c', depends_on: ['b'] }),
      'Done',
    ],
    a: [() => a.opened],
  });
  const harness = await openWithModel({ brain });
  const mission = await harness.startMission('Go', []);
  await reaches(harness, mission, 'a', 'running');
  await harness.skipStep(mission, 'c');
  await harness.skipStep(mission, 'b');
  await harness.retryStep(mission, 'c');
  a.open('The total is 40');
  const state = await harness.finish(mission);
  expect(statusesOf(state)).toEqual({ a: 'done', b: 'skipped', c: 'done' });
  expect(state.agents.get(agentAt(state, 'c')).prompt).toContain('The total is 40');
});

test('skipping the step that asked about the budget does not strand the others', async () => {
  const spend = [
    { type: 'usage', usage: { input: 2000, output: 0 } },
    plan({ id: 'a' }, { id: 'b' }),
  ];
  const harness = await openWithModel({ brain: scriptedBrain({ orchestrator: [spend, 'Done'] }) });
  await harness.changeSettings({ budget: { tokens: 1000, dollars: null } });
  const mission = await harness.startMission('Go', []);
  await harness.until(mission, (state) => agentAt(state, 'b'));
  const { state } = await nextRequest(harness, mission);
  await harness.skipStep(mission, state.agents.get(pendingApprovals(state)[0].agent).step.id);
  const ended = await harness.finish(mission, () => ({ decision: 'approve' }));
  expect(Object.values(statusesOf(ended)).sort()).toEqual(['done', 'skipped']);
});

test('a step that the Reviewer sent back can be skipped, and the review goes on', async () => {
  const brain = scriptedBrain({
    orchestrator: [
      plan({ id: 'a' }, { id: 'check', agent: 'Reviewer', depends_on: ['a'] }),
      'Done',
    ],
    a: [({ messages }) => (messages[0].text.includes('done again') ? forever() : 'Done')],
    check: [call('send_back', { step: 'a', problem: 'Wrong' }), call('pass_review'), 'Checked'],
  });
  const harness = await openWithModel({ brain });
  const mission = await harness.startMission('Go', []);
  await harness.until(mission, ({ agents }) => agents.size === 4);
  await harness.skipStep(mission, 'a');
  expect(statusesOf(await harness.finish(mission))).toEqual({ a: 'skipped', check: 'done' });
});

test('under any steering and reloads, a mission ends with one result for each call', async () => {
  const work = (path) => [call('write_file', { path, content: '' }), 'Done'];
  const brain = scriptedBrain({
    orchestrator: [
      plan({ id: 'a' }, { id: 'b' }, { id: 'c', depends_on: ['a', 'b'] }, { id: 'd' }),
      'Done',
    ],
    a: work('a'),
    b: [call('report_failure', { reason: 'No' })],
    c: work('c'),
    d: work('d'),
  });
  const act = fc.record({
    name: fc.constantFrom('retryStep', 'skipStep', 'pauseMission', 'resumeMission', 'reload'),
    step: fc.constantFrom(...'abcd'),
  });
  const unlessRefused = (error) => expect(error).toBeInstanceOf(Refusal);
  await fc.assert(
    fc.asyncProperty(fc.array(act, { minLength: 4, maxLength: 16, size: 'max' }), async (acts) => {
      let harness = await openWithModel({ brain });
      const mission = await harness.startMission('Go', []);
      await harness.until(mission, ({ plans }) => plans.size > 0);
      for (const { name, step } of acts) {
        if (name === 'reload')
          harness = await createHarness({ brain, tools: fileTools, store: harness.store });
        else await harness[name](mission, step).catch(unlessRefused);
      }
      await harness.resumeMission(mission).catch(unlessRefused);
      const state = await harness.finish(mission);
      const events = await harness.events(mission);
      expectOneResultEach(events);
      const [{ waived }] = state.plans.values();
      expect(state.status).toBe(waived.includes('b') ? 'done' : 'failed');
      let isPaused = false;
      for (const { type } of events) {
        if (type === 'mission.pause' || type === 'mission.resume') isPaused = !isPaused;
        if (isPaused) expect(['agent.start', 'plan.end']).not.toContain(type);
      }
    }),
    { numRuns: 25 },
  );
});
