import { expect, test, vi } from 'vitest';
import { fileTools } from '../tools/files';
import { fetchOnly } from './network';
import { createHarness } from './testing/harness';
import { call, latch, scriptedBrain } from './testing/scripted-brain';

const KEY = 'sk-canary-0123456789';
const SERVER = {
  id: 'api',
  provider: 'openai-compatible',
  model: 'm',
  baseUrl: 'http://localhost:9/v1',
};

async function everythingStored({ store }) {
  const readable = (_, value) =>
    value instanceof Uint8Array || value instanceof ArrayBuffer
      ? new TextDecoder().decode(value)
      : value;
  return (await store.range('')).map((entry) => JSON.stringify(entry, readable));
}

test('a saved key reaches no record and no prompt, by any road', async () => {
  let hasFailed = false;
  const brain = scriptedBrain({
    orchestrator: [
      [call('read_file', { path: 'env.txt' }), call('ask_user', { question: 'Key?' })],
      () => {
        if (hasFailed) return `It is ${KEY}`;
        hasFailed = true;
        throw new Error(`Bad key ${KEY}`);
      },
    ],
  });
  const harness = await createHarness({
    brain,
    tools: fileTools,
    files: { 'env.txt': `KEY=${KEY}` },
  });
  await harness.useBrain({ ...SERVER, apiKey: ` ${KEY}\n` });
  const state = await harness.run(`Use ${KEY}`, {
    answer: () => ({ decision: 'approve', text: KEY }),
  });
  await harness.callTool('grep', { pattern: KEY });

  expect(state.answer).toBe('It is [key hidden]');
  expect(JSON.stringify(brain.requests)).not.toContain(KEY);
  const holders = (await everythingStored(harness)).filter((record) => record.includes(KEY));
  expect(holders).toEqual([
    JSON.stringify([`blob/${harness.snapshot()['/home/env.txt']}`, `KEY=${KEY}`]),
  ]);
});

test('a key that is streamed in two batches is still masked, also after a reload', async () => {
  const firstBatch = latch();
  const brain = {
    async *complete() {
      yield { type: 'text', text: `Key: ${KEY.slice(0, 9)}` };
      await firstBatch.opened;
      yield { type: 'text', text: KEY.slice(9) };
    },
  };
  const first = await createHarness({ tools: [] });
  await first.useBrain({ ...SERVER, apiKey: KEY });
  const harness = await createHarness({ brain, tools: [], store: first.store });
  const mission = await harness.startMission('Go', []);
  await harness.until(mission, ({ agents }) => agents.get('orchestrator')?.streaming);
  firstBatch.open();
  await harness.finish(mission);
  const tokens = (await harness.events(mission)).filter(({ type }) => type === 'token');
  expect(tokens.map(({ text }) => text)).toEqual(['Key: ', '[key hidden]']);
});

test.each([
  [{ ...SERVER, baseUrl: 'localhost:8080' }, 'must start with http'],
  [
    { ...SERVER, baseUrl: 'https://me:secret@localhost/v1' },
    'cannot hold a name, a password or a key',
  ],
  [{ ...SERVER, model: ' ' }, 'model'],
  [{ ...SERVER, apiKey: 'abc\ndef' }, 'line break'],
  [{ id: 'oracle' }, 'cannot be used'],
])('a bad brain is refused with the cause: %#', async (setup, cause) => {
  await expect((await createHarness({ tools: [] })).useBrain(setup)).rejects.toThrow(cause);
});

test('the network port reaches its one origin, and follows no redirect', async () => {
  const platformFetch = vi.fn(async () => new Response());
  const limited = fetchOnly('http://localhost:1', platformFetch);
  await expect(limited('http://localhost:12/v1')).rejects.toThrow('not allowed');
  await limited('http://localhost:1/v1', { redirect: 'follow' });
  expect(platformFetch.mock.calls).toMatchObject([
    ['http://localhost:1/v1', { redirect: 'error', credentials: 'omit' }],
  ]);
});
