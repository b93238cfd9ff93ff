import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHarness } from '../../kernel/testing/harness';
import { call, plan, scriptedBrain } from '../../kernel/testing/scripted-brain';
import { fileTools } from '../../tools/files';
import { foldMission } from './fold';

test('the state depends on the events alone, and folding leaves the earlier state as it was', async () => {
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'a' }, { id: 'b', produces: ['never'] }), 'Done'],
    a: [call('delete', { path: 'x' }), 'Gone'],
  });
  const harness = await createHarness({ brain, tools: fileTools, files: { x: '' } });
  const { id } = await harness.run('Go', {
    answer: () => ({ decision: 'approve', allowLike: true }),
  });
  await harness.undoChange((await harness.undoMission(id, false)).change, false);
  const events = await harness.events(id);
  fc.assert(
    fc.property(fc.nat(events.length), (split) => {
      const early = foldMission(null, events.slice(0, split));
      const copy = structuredClone(early);
      expect(foldMission(early, events.slice(split))).toEqual(foldMission(null, events));
      expect(early).toEqual(copy);
    }),
  );
});
