import { expect, test } from 'vitest';
import { z } from 'zod';
import { pendingApprovals } from '../core/mission/selectors';
import { defineTool } from '../core/tool';
import { createHarness } from '../kernel/testing/harness';
import {
  call,
  forever,
  lastResult,
  latch,
  plan,
  scriptedBrain,
} from '../kernel/testing/scripted-brain';

test.each([
  [call('write_file', { path: 3 }), /Invalid arguments for write_file[\s\S]*path/],
  [call('write_file', '{"path": "a'), /not a valid JSON object/],
  [call('format_disk'), /no tool called format_disk.*list_dir/],
])('a bad call goes back to the model as an error: %#', async (bad, error) => {
  const state = await (
    await createHarness({ brain: scriptedBrain({ orchestrator: [bad, lastResult] }) })
  ).run('Go');
  expect(state.answer).toMatch(error);
});

test('a role cannot call a tool outside its list', async () => {
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'write', agent: 'writer' }), 'Done'],
    write: [call('delete', { path: 'a.txt' }), lastResult],
  });
  const harness = await createHarness({ brain, files: { 'a.txt': 'keep' } });
  await harness.run('Go');
  expect(await harness.text('a.txt')).toBe('keep');
});

test('repeats pause the mission, and the note reaches the agent', async () => {
  const brain = scriptedBrain({
    orchestrator: [
      ({ messages }) =>
        messages.at(-1).text === 'Just answer' ? 'Fine' : call('list_dir', { path: '~' }),
    ],
  });
  const state = await (await createHarness({ brain })).run('Go', {
    answer: () => ({ decision: 'approve', text: 'Just answer' }),
  });
  expect([...state.approvals.values()].map(({ subject }) => subject.cause)).toEqual(['repeats']);
  expect(state).toMatchObject({ status: 'done', answer: 'Fine' });
  expect(state.calls.size).toBe(3);
});

test('an agent that never finishes pauses every 25 turns, and can be stopped there', async () => {
  const brain = scriptedBrain({
    orchestrator: [({ messages }) => call('make_dir', { path: `d${messages.length}` })],
  });
  const state = await (await createHarness({ brain })).run('Go', {
    answer: (_, { approvals }) => ({ decision: approvals.size === 1 ? 'approve' : 'reject' }),
  });
  expect(state.status).toBe('stopped');
  expect(state.calls.size).toBe(50);
});

test('a failing brain pauses and says why, and another is used only when the person goes on', async () => {
  let isDown = true;
  const brain = scriptedBrain({
    orchestrator: [() => (isDown ? Promise.reject(new Error('Server down')) : 'Back')],
  });
  const harness = await createHarness({ brain });
  const mission = await harness.startMission('Go', []);
  const paused = await harness.until(mission, (state) => pendingApprovals(state)[0]);
  expect(pendingApprovals(paused)[0].subject).toEqual({
    kind: 'pause',
    cause: 'brain',
    message: 'Server down',
  });
  const other = {
    id: 'api',
    provider: 'openai-compatible',
    model: 'm',
    baseUrl: 'http://localhost/v1',
  };
  await harness.useBrain(other);
  expect((await harness.until(mission, () => true)).brain).toEqual({ id: 'simulated' });
  isDown = false;
  const state = await harness.finish(mission, () => ({ decision: 'approve' }));
  expect(state).toMatchObject({ status: 'done', answer: 'Back', brain: other });
});

test('ask_user waits for the person and hands back the answer', async () => {
  const brain = scriptedBrain({
    orchestrator: [call('ask_user', { question: 'Which year?' }), lastResult],
  });
  const state = await (await createHarness({ brain })).run('Go', {
    answer: () => ({ decision: 'approve', text: '2015' }),
  });
  expect(state.answer).toBe('The person answered: 2015');
});

test('a follow-up knows the conversation, and a new conversation does not', async () => {
  const brain = scriptedBrain({ orchestrator: [({ messages }) => `${messages.length} messages`] });
  const harness = await createHarness({ brain });
  await harness.run('First');
  await harness.run('Second');
  expect(brain.requests[1].messages.slice(0, 2).map(({ text }) => text)).toEqual([
    'First',
    '1 messages',
  ]);
  await harness.startConversation();
  expect((await harness.run('Third')).answer).toBe('1 messages');
});

test('text is streamed before the completion ends', async () => {
  const seen = latch();
  const brain = {
    async *complete() {
      yield { type: 'text', text: 'Wrong' };
      yield { type: 'restart' };
      yield { type: 'text', text: 'Hello' };
      await seen.opened;
      yield { type: 'text', text: ' there' };
    },
  };
  const harness = await createHarness({ brain });
  const mission = await harness.startMission('Go', []);
  await harness.until(mission, ({ agents }) => agents.get('orchestrator')?.streaming === 'Hello');
  seen.open();
  expect((await harness.finish(mission)).answer).toBe('Hello there');
});

test('an empty answer is a failure', async () => {
  const state = await (await createHarness({ brain: scriptedBrain({ orchestrator: [' '] }) })).run(
    'Go',
  );
  expect(state.status).toBe('failed');
});

test('Stop does not wait for a tool or a brain that ignores it, and their late work never lands', async () => {
  const [started, released, finished] = [latch(), latch(), latch()];
  const stubborn = defineTool({
    name: 'run_js',
    description: '',
    parameters: z.object({}),
    async run(_, { files, signal }) {
      started.open(signal);
      await released.opened;
      await files.write('late.txt', new Uint8Array(1));
      finished.open();
      return { text: '', summary: '' };
    },
  });
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'tool' }, { id: 'brain' })],
    tool: [[call('run_js'), call('run_js')]],
    brain: [forever],
  });
  const harness = await createHarness({ brain, tools: [stubborn] });
  await harness.setTier('autonomous');
  const mission = await harness.startMission('Go', []);
  const signal = await started.opened;
  await harness.stopMission(mission);
  expect(signal.aborted).toBe(true);
  const events = await harness.events(mission);
  released.open();
  await finished.opened;
  await harness.write('after.txt', '');

  const state = await harness.finish(mission);
  expect([...state.calls.values()].map(({ result }) => result.status)).toEqual([
    'stopped',
    'stopped',
    'stopped',
  ]);
  expect([...state.agents.values()].map(({ status }) => status)).toEqual([
    'stopped',
    'stopped',
    'stopped',
  ]);
  expect(await harness.events(mission)).toEqual(events);
  expect(harness.snapshot()).not.toHaveProperty(['/home/late.txt']);
});
