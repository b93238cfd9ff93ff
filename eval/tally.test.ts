import { expect, it } from 'vitest';
import { createHarness } from '../src/kernel/testing/harness';
import { call, scriptedBrain } from '../src/kernel/testing/scripted-brain';
import { tally } from './tally';

it('counts a call as invalid for its form alone, as the real kernel refuses it', async () => {
  const usage = { type: 'usage' as const, usage: { input: 100, output: 7 } };
  const brain = scriptedBrain({
    orchestrator: [
      [call('list_dir', { path: '~' }), call('read_file', { path: 'absent.txt' }), usage],
      [call('open_door'), call('read_file', { path: 4 }), call('read_file', '{"path'), usage],
      'Done',
    ],
  });
  const harness = await createHarness({ brain });
  const mission = await harness.startMission('Look around', []);
  await harness.finish(mission);
  expect(tally(await harness.events(mission))).toEqual({
    calls: 5,
    validCalls: 2,
    inputTokens: 200,
    outputTokens: 14,
  });
});
