import { expect, test } from 'vitest';
import { ORCHESTRATOR } from '../../core/mission/state';
import { fileTools } from '../../tools/files';
import { createHarness } from '../testing/harness';
import { call, forever, latch, plan, scriptedBrain } from '../testing/scripted-brain';
import { agentAt, openWithModel } from '../testing/steering';

const echo = ({ messages }) => `Read: ${messages.at(-1).text}`;

/** A turn that the test holds open. */
function heldTurn() {
  const [asked, reply] = [latch(), latch()];
  const turn = () => {
    asked.open();
    return reply.opened;
  };
  return { turn, asked: asked.opened, reply: reply.open };
}

test.each([
  ['its final word', 'Done', ['user', 'assistant', 'user']],
  ['a call', call('list_dir', { path: '~' }), ['user', 'assistant', 'tool', 'user']],
  ['giving up', call('report_failure', { reason: 'No' }), ['user', 'assistant', 'tool', 'user']],
])('a note sent during a completion follows it, when that ends in %s', async (_, reply, roles) => {
  const held = heldTurn();
  const brain = scriptedBrain({ orchestrator: [held.turn, echo] });
  const harness = await openWithModel({ brain });
  const mission = await harness.startMission('Go', []);
  await held.asked;
  await harness.sendNote(mission, ORCHESTRATOR, 'Use 1,250 euros');
  held.reply(reply);
  const state = await harness.finish(mission);
  expect(state).toMatchObject({ status: 'done', answer: 'Read: Use 1,250 euros', unverified: [] });
  expect(brain.requests.at(-1).messages.map(({ role }) => role)).toEqual(roles);
  expect(state.agents.get(ORCHESTRATOR).transcript.map(({ kind }) => kind)).toEqual([
    'turn',
    'note',
    'turn',
  ]);
});

test('a note reaches only its step, once, after a reload, and again after a retry', async () => {
  const held = heldTurn();
  const orchestrator = [plan({ id: 'a' }, { id: 'b' }), 'Done'];
  const first = await openWithModel({
    brain: scriptedBrain({ orchestrator, a: [held.turn], b: [forever] }),
  });
  const mission = await first.startMission('Go', []);
  await held.asked;
  const agent = agentAt(await first.until(mission, (state) => agentAt(state, 'a')), 'a');
  const send = ({ kernel }) =>
    kernel.handle({ actor: 'person', command: 'z1' }, 'sendNote', [mission, agent, 'Only 2015']);
  await send(first);

  const again = heldTurn();
  const a = (request) => (request.messages.length > 1 ? again.turn() : 'Done');
  const brain = scriptedBrain({ orchestrator, a: [a] });
  const second = await createHarness({ brain, tools: fileTools, store: first.store });
  await send(second);
  await again.asked;
  await second.retryStep(mission, 'a');
  await second.finish(mission);
  const told = brain.requests.filter(({ messages }) => JSON.stringify(messages).includes('2015'));
  expect(told.map(({ task }) => task.step?.id)).toEqual(['a', 'a']);
  expect(told[0].messages.slice(1)).toEqual([{ role: 'user', text: 'Only 2015' }]);
  expect(told[1].messages[0].text).toContain('note on an earlier attempt: Only 2015');
});

test('whenever a note is sent, it is either read or refused', async () => {
  const harness = await openWithModel({ brain: scriptedBrain({ orchestrator: ['Done'] }) });
  const outcomes = new Set();
  for (const moment of ['agent.start', 'agent.turn']) {
    const mission = await harness.startMission('Go', []);
    const sent = latch();
    const unsubscribe = harness.kernel.subscribe(({ events }) => {
      if (!events.some(({ type }) => type === moment)) return;
      unsubscribe();
      sent.open(harness.sendNote(mission, ORCHESTRATOR, 'Wait').catch(({ message }) => message));
    });
    const refusal = await sent.opened;
    const { transcript, inbox } = (await harness.finish(mission)).agents.get(ORCHESTRATOR);
    expect(inbox).toEqual([]);
    expect(transcript.some(({ kind }) => kind === 'note')).toBe(!refusal);
    outcomes.add(refusal);
  }
  expect([...outcomes]).toEqual([undefined, expect.stringContaining('already finished')]);
});

test('a note that nobody could read is refused, and a key in one is masked', async () => {
  const harness = await createHarness({
    tools: [],
    brain: scriptedBrain({ orchestrator: [forever] }),
  });
  const builtIn = await harness.startMission('Go', []);
  await expect(harness.sendNote(builtIn, ORCHESTRATOR, 'Hi')).rejects.toThrow('without a model');

  const apiKey = 'sk-canary-123456';
  await harness.useBrain({ id: 'api', provider: 'openai', model: 'm', apiKey });
  const mission = await harness.startMission('Go', []);
  await harness.until(mission, ({ agents }) => agents.size > 0);
  await expect(harness.sendNote(mission, 'nobody', 'Hi')).rejects.toThrow('no such agent');
  await expect(harness.sendNote('none', ORCHESTRATOR, 'Hi')).rejects.toThrow('no mission');
  for (const text of [' ', null, 7])
    await expect(harness.sendNote(mission, ORCHESTRATOR, text)).rejects.toThrow('needs some words');
  await expect(harness.sendNote(mission, ORCHESTRATOR, 'x'.repeat(4001))).rejects.toThrow('4,000');
  await harness.sendNote(mission, ORCHESTRATOR, `Use ${apiKey}`);
  const events = await harness.events(mission);
  expect(events.filter(({ type }) => type === 'note.send')).toMatchObject([{ actor: 'person' }]);
  expect(JSON.stringify(events)).not.toContain(apiKey);
});
