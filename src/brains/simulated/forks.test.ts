import { beforeAll, expect, test } from 'vitest';
import type { MissionState } from '../../core/mission/state';
import { runAgain } from '../../kernel/reruns/testing';
import { createHarness, type Harness } from '../../kernel/testing/harness';
import { A_MODEL, plan, scriptedBrain } from '../../kernel/testing/scripted-brain';
import { createSimulatedBrain } from '.';
import { ask, money, ORDERS, ORDERS_CSV } from './testing/workspace';

const model = scriptedBrain({ orchestrator: [plan({ id: 'guess' }), 'From the model'] });
const north = (isKept) =>
  money(
    ORDERS.filter((order) => order.region === 'North' && isKept(order)).reduce(
      (sum, { revenue }) => sum + revenue,
      0,
    ),
  );
let harness: Harness;
let parent: MissionState;
let inPlan: number;

beforeAll(async () => {
  harness = await createHarness({
    files: { 'orders.csv': ORDERS_CSV, 'pets.csv': 'kind,legs\ncat,4\nhen,2\n' },
    brain: ({ id }) => (id === 'simulated' ? createSimulatedBrain() : model),
  });
  parent = await ask(harness, 'Chart total revenue by region in orders.csv');
  inPlan = (await harness.events(parent.id)).findLast(({ type }) => type === 'agent.start').seq;
}, 60_000);

const fork = async (id, options) => harness.finish(await harness.forkMission(id, options));
const summaryOf = ({ plans }) => [...plans.values()].at(-1).plan.summary;

test('an instruction amends the request, from the start, from inside the plan and from the end', async () => {
  for (const seq of [1, inPlan, parent.seq]) {
    const narrowed = await fork(parent.id, { seq, instruction: 'only 2024' });
    expect(narrowed.status).toBe('done');
    expect(narrowed.answer).toContain(north(({ date }) => date.startsWith('2024')));
    expect(summaryOf(narrowed)).toContain('bar chart');
  }
}, 60_000);

test('a fork of a fork keeps both instructions', async () => {
  const narrowed = await fork(parent.id, { instruction: 'only 2023' });
  const pie = await fork(narrowed.id, { instruction: 'as a pie chart' });
  expect(summaryOf(pie)).toContain('pie chart');
  expect(pie.answer).toContain(north(({ date }) => date.startsWith('2023')));
}, 60_000);

test.each([
  [
    'How many orders are cancelled?',
    `**${ORDERS.filter(({ status }) => status === 'Cancelled').length} orders**`,
  ],
  ['Total legs in pets.csv', '**6**'],
  ['List my files', 'pets.csv'],
  ['make it rhyme', 'I could not apply “make it rhyme”'],
])(
  'the instruction “%s” is followed as a new goal, or refused aloud',
  async (instruction, said) => {
    expect((await fork(parent.id, { seq: inPlan, instruction })).answer).toContain(said);
  },
);

test('with no instruction it goes on to the same answer, and repeats no call', async () => {
  const again = await fork(parent.id, { seq: inPlan });
  expect([again.answer, again.calls.size]).toEqual([parent.answer, parent.calls.size]);
});

test('it starts over from the goal after a model, and a model goes on from its work', async () => {
  const byModel = await fork(parent.id, { seq: 1, brain: A_MODEL });
  expect(byModel.answer).toBe('From the model');
  const { seq } = (await harness.events(byModel.id)).find(({ type }) => type === 'plan.start');
  expect(await fork(byModel.id, { seq })).toMatchObject({ status: 'done', answer: parent.answer });

  model.requests.length = 0;
  await fork(parent.id, { brain: A_MODEL });
  expect(model.requests[0].messages[0].text).toContain(north(() => true));
}, 60_000);

test('a fork of a mission that ran again stays on the new data, with an instruction or without', async () => {
  await harness.write('later.csv', ORDERS_CSV.split('\n').slice(0, 201).join('\n'));
  const repeat = await runAgain(harness, parent.id, { inputs: { 'orders.csv': 'later.csv' } });
  const isLater = ({ id }) => id <= 1200;
  expect((await fork(repeat.id, { seq: 1 })).answer).toContain(north(isLater));
  expect((await fork(repeat.id, { instruction: 'only 2024' })).answer).toContain(
    north((order) => isLater(order) && order.date.startsWith('2024')),
  );
}, 60_000);
