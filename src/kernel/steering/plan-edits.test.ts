import { expect, test } from 'vitest';
import { datasets } from '../../brains/simulated/testing/workspace';
import { latestPlan } from '../../core/mission/selectors';
import { withoutStep } from '../../core/mission/steering';
import { createHarness } from '../testing/harness';
import { call, lastResult, plan, scriptedBrain } from '../testing/scripted-brain';
import { agentAt, nextRequest, openWithModel, statusesOf } from '../testing/steering';

async function propose() {
  const brain = scriptedBrain({
    orchestrator: [
      plan({ id: 'a', title: 'First' }, { id: 'b', title: 'Second', depends_on: ['a'] }),
      lastResult,
    ],
    extra: [call('write_file', { path: 'x.txt', content: '' }), 'Done'],
  });
  const harness = await openWithModel({ brain });
  await harness.setTier('touch');
  const mission = await harness.startMission('Go', []);
  return { harness, brain, mission, ...(await nextRequest(harness, mission)) };
}

test('the edited plan is what runs, and the orchestrator is told what changed', async () => {
  const { harness, brain, mission, approval, plan: proposed } = await propose();
  const steps = [
    { ...proposed.steps[0], agent: 'Analyst', instructions: 'Only 2015', depends_on: ['extra'] },
    { id: 'extra', title: 'Extra', agent: 'coder', produces: ['x.txt'] },
  ];
  await harness.approveEditedPlan(mission, approval, { steps });
  const state = await harness.finish(mission);
  expect(Object.entries(statusesOf(state))).toEqual([
    ['extra', 'done'],
    ['a', 'done'],
  ]);
  expect(latestPlan(state).original).toEqual(proposed);
  const [{ task, messages }] = brain.requests.filter((request) => request.task.step?.id === 'a');
  expect([task.role, messages[0].text]).toEqual(['Analyst', expect.stringContaining('Only 2015')]);
  expect(state.answer).toMatch(/^The person edited.*Removed "Second".*Added step "extra".*2015/s);
  await expect(harness.approveEditedPlan(mission, approval, { steps })).rejects.toThrow(
    'no longer waiting',
  );
});

test('a bad edit, or one from a script, is refused and leaves the request waiting', async () => {
  const { harness, mission, approval, plan: proposed } = await propose();
  const [a, b] = proposed.steps;
  const before = await harness.events(mission);
  for (const [steps, error] of [
    [[{ ...a, depends_on: ['b'] }, b], 'cycle: First → Second → First'],
    [[a, { ...b, title: '' }], 'Step 2 needs a title.'],
    [[{ ...a, title: ' ' }], 'Step 1 needs a title.'],
    [[{ ...a, title: 'x'.repeat(201) }], 'at most 200 characters'],
    [[{ ...a, instructions: 'x'.repeat(50_001) }], 'at most 50,000 characters'],
    [[{ ...a, produces: ['/etc/x'] }], 'outside the workspace'],
    [[b], '"Second" depends on "a"'],
    [[], 'cannot be used'],
    [null, 'cannot be used'],
  ]) {
    await expect(harness.approveEditedPlan(mission, approval, { steps })).rejects.toThrow(error);
  }
  await expect(
    harness.kernel.handle({ actor: 'script', command: 'z' }, 'approveEditedPlan', [
      mission,
      approval,
      proposed,
    ]),
  ).rejects.toThrow('Only the person');
  expect(await harness.events(mission)).toEqual(before);
  await harness.approveEditedPlan(mission, approval, proposed);
  expect(latestPlan(await harness.finish(mission)).original).toBeNull();
});

test('a failed step can be edited in a fork, where a step that had already run cannot', async () => {
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'a' }, { id: 'b', depends_on: ['a'] }), 'Done'],
    b: [({ task }) => task.step.instructions || call('report_failure', { reason: 'How?' })],
  });
  const harness = await openWithModel({ brain });
  await harness.setTier('touch');
  const parent = await harness.run('Go');
  expect(parent.status).toBe('failed');
  const seq = parent.agents.get(agentAt(parent, 'b')).seq - 1;
  const fork = await harness.forkMission(parent.id, { seq });
  const { approval, plan: proposed } = await nextRequest(harness, fork);
  const [a, b] = proposed.steps;
  for (const steps of [[{ ...a, instructions: 'Anew' }, b], withoutStep([a, b], 'a')]) {
    await expect(harness.approveEditedPlan(fork, approval, { steps })).rejects.toThrow(
      'from before the fork',
    );
  }
  await harness.approveEditedPlan(fork, approval, { steps: [a, { ...b, instructions: 'So' }] });
  expect(await harness.finish(fork)).toMatchObject({ status: 'done' });
  expect(brain.requests.filter(({ task }) => task.step?.id === 'a')).toHaveLength(1);
});

const builtIn = () => createHarness({ files: datasets('seattle-weather.csv') });

/** Approves the plan during a pause, so that steps can be skipped before any starts. */
async function runWithout(harness, goal, skipped, edit = (steps) => steps) {
  await harness.startConversation();
  const mission = await harness.startMission(goal, []);
  const { approval, plan: proposed } = await nextRequest(harness, mission);
  await harness.pauseMission(mission);
  await harness.approveEditedPlan(mission, approval, { steps: edit(proposed.steps) });
  await harness.until(mission, (state) => latestPlan(state).status === 'approved');
  for (const step of skipped) await harness.skipStep(mission, step);
  await harness.resumeMission(mission);
  const state = await harness.finish(mission);
  expect(state.status).toBe('done');
  return { ...state, report: await harness.text(`${state.folder}/report.md`).catch(() => null) };
}

test('the built-in brain honours a removal, a new title and a skip, and refuses the rest', async () => {
  const harness = await builtIn();
  const goal = 'Analyze seattle-weather.csv and write a report';
  const mission = await harness.startMission(goal, []);
  const { approval, plan: proposed } = await nextRequest(harness, mission);
  const [first, ...rest] = proposed.steps;
  for (const [steps, error] of [
    [[{ ...first, instructions: `In French. ${first.instructions}` }, ...rest], 'only be renamed'],
    [[{ ...first, agent: 'Coder' }, ...rest], 'only be renamed'],
    [[...proposed.steps, { ...first, id: 'more' }], 'only be renamed'],
    [withoutStep(proposed.steps, 'write'), 'cannot be removed'],
    [withoutStep(proposed.steps, 'overview'), 'cannot be removed'],
  ]) {
    await expect(harness.approveEditedPlan(mission, approval, { steps })).rejects.toThrow(error);
  }

  const edit = (steps) =>
    ['section-2', 'section-3', 'relation']
      .reduce(withoutStep, steps)
      .map((step) => (step.id === 'section-1' ? { ...step, title: 'Kinds of day' } : step));
  const { answer, report, files } = await runWithout(harness, goal, ['numbers'], edit);
  expect(report.match(/^## .*/gm)).toEqual([
    '## Findings',
    '## Kinds of day',
    '## Ranges and averages',
    '## The columns',
  ]);
  expect(report).toContain('“Ranges and averages” was skipped, so that part is missing.');
  expect(answer).toMatch(/^You skipped “Ranges and averages”.*1,461 rows.*641 rows/s);
  expect(answer + report).not.toContain('19.86');
  expect(files).toHaveLength(3);

  const headless = await runWithout(harness, goal, ['overview', 'numbers'], edit);
  expect(headless.report).toMatch(/does not say which rows.*641 rows.*columns were not checked/s);
});

test('the built-in brain still gives its figures when the chart or the report is skipped', async () => {
  const harness = await builtIn();
  const goal = 'Chart the average temp_max by weather in seattle-weather.csv';
  const chartless = await runWithout(harness, goal, ['chart']);
  expect(chartless.report).toMatch(/19\.86.*was skipped, so that part is missing/s);
  expect(chartless.report).not.toContain('.svg');
  const unwritten = await runWithout(harness, goal, ['chart', 'write']);
  expect(unwritten.report).toBeNull();
  expect(unwritten.answer).toMatch(/^You skipped .*“Write the report”.*19\.86.*How I read it/s);
});
