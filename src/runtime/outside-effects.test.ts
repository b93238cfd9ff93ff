import { expect, test } from 'vitest';
import { createHarness } from '../kernel/testing/harness';
import { A_MODEL, call, scriptedBrain } from '../kernel/testing/scripted-brain';
import { imageTools } from '../tools/images';

const png = (last) => new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, last]);

/** Asks about a picture, with `meanwhile` run while the first approval waits. Later ones are rejected. */
async function askAboutPicture(meanwhile) {
  const hosts = [];
  const harness = await createHarness({
    tools: imageTools,
    files: { 'a.png': png(1) },
    brain: scriptedBrain({
      orchestrator: [call('analyze_image', { path: 'a.png', question: 'What?' }), 'Done'],
    }),
    async fetch(url) {
      hosts.push(new URL(url).host);
      return new Response('{}', { status: 401 });
    },
  });
  await harness.useBrain({ ...A_MODEL, baseUrl: 'https://approved.test/v1' });
  const { approvals } = await harness.run('Go', {
    async answer(_, state) {
      if (state.approvals.size > 1) return { decision: 'reject' };
      await meanwhile(harness);
      return { decision: 'approve' };
    },
  });
  return { hosts, asked: approvals.size };
}

test('a request goes where the approval said, whatever the settings have become', async () => {
  const switchBrain = (harness) =>
    harness.useBrain({ ...A_MODEL, baseUrl: 'https://other.test/v1' });
  expect(await askAboutPicture(switchBrain)).toEqual({ hosts: ['approved.test'], asked: 1 });
});

test('a file that was replaced while its approval waited is asked about again', async () => {
  expect(await askAboutPicture((harness) => harness.write('a.png', png(2)))).toEqual({
    hosts: [],
    asked: 2,
  });
});
