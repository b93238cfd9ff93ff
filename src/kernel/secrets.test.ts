import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { fileTools } from '../tools/files';
import { textOf } from './mission-files/testing/files';
import { createHarness } from './testing/harness';
import { A_MODEL, call, latch, scriptedBrain } from './testing/scripted-brain';

const KEY = 'sk-canary-0123456789';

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
  await harness.useBrain({ ...A_MODEL, apiKey: ` ${KEY}\n` });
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

  expect(textOf(await harness.exportMission(state.id, []))).not.toContain(KEY);
  expect((await harness.listExport(state.id)).files).toMatchObject([
    { path: '/home/env.txt', withheld: 'key' },
  ]);
});

test.each([
  ['UTF-16 text', new Uint8Array(Buffer.from(`\uFEFFKEY=${KEY}`, 'utf16le'))],
  ['a workbook', zipSync({ 'xl/sharedStrings.xml': strToU8(`<t>${KEY}</t>`.repeat(9)) })],
])('an export withholds %s that holds a key, though it was saved later', async (_, content) => {
  const brain = scriptedBrain({ orchestrator: [call('copy', { from: 'a', to: 'b' }), 'Done'] });
  const harness = await createHarness({ brain, tools: fileTools, files: { a: content } });
  const { id } = await harness.run('Go');
  const entry = `blobs/${harness.snapshot()['/home/a']}`;
  expect(Object.keys(unzipSync(await harness.exportMission(id, [])))).toContain(entry);
  await harness.setKey(A_MODEL.baseUrl, { apiKey: KEY });
  expect(Object.keys(unzipSync(await harness.exportMission(id, [])))).not.toContain(entry);
  expect((await harness.listExport(id)).files).toMatchObject([{ withheld: 'key' }]);
});

test('a log that holds a key which was saved later is not exported', async () => {
  const harness = await createHarness({ brain: scriptedBrain({}), tools: [] });
  const { id } = await harness.run(`Use ${KEY}`);
  await harness.setKey(A_MODEL.baseUrl, { apiKey: KEY });
  await expect(harness.exportMission(id, [])).rejects.toThrow('its log holds a key');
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
  await first.useBrain({ ...A_MODEL, apiKey: KEY });
  const harness = await createHarness({ brain, tools: [], store: first.store });
  const mission = await harness.startMission('Go', []);
  await harness.until(mission, ({ agents }) => agents.get('orchestrator')?.streaming);
  firstBatch.open();
  await harness.finish(mission);
  const tokens = (await harness.events(mission)).filter(({ type }) => type === 'token');
  expect(tokens.map(({ text }) => text)).toEqual(['Key: ', '[key hidden]']);
});

test.each([
  [{ ...A_MODEL, baseUrl: 'localhost:8080' }, 'must start with http'],
  [
    { ...A_MODEL, baseUrl: 'https://me:secret@localhost/v1' },
    'cannot hold a name, a password or a key',
  ],
  [{ ...A_MODEL, model: ' ' }, 'model'],
  [{ ...A_MODEL, apiKey: 'abc\ndef' }, 'line break'],
  [{ id: 'oracle' }, 'cannot be used'],
])('a bad brain is refused with the cause: %#', async (setup, cause) => {
  await expect((await createHarness({ tools: [] })).useBrain(setup)).rejects.toThrow(cause);
});

test('the mask is never written over a real key', async () => {
  const brain = scriptedBrain({
    orchestrator: [
      call('read_file', { path: '.env' }),
      call('write_file', { path: '.env', content: 'KEY=[key hidden]\nA=2' }),
      'Done',
    ],
  });
  const harness = await createHarness({
    brain,
    tools: fileTools,
    files: { '.env': `KEY=${KEY}\nA=1` },
  });
  await harness.useBrain({ ...A_MODEL, apiKey: KEY });
  await harness.run('Go');
  expect(await harness.text('.env')).toBe(`KEY=${KEY}\nA=1`);
});

test('a key for this visit is masked, replaces the saved one, and is gone after a reload', async () => {
  const harness = await createHarness({
    tools: [],
    brain: scriptedBrain({ orchestrator: [`It is ${KEY}`] }),
  });
  await harness.useBrain({ ...A_MODEL, apiKey: 'an-earlier-key' });
  await harness.setKey(A_MODEL.baseUrl, { apiKey: `Bearer ${KEY}`, keep: 'visit' });
  expect((await harness.run('Go')).answer).toBe('It is [key hidden]');
  expect(await harness.store.range('secret/')).toEqual([]);
});

test('a provider needs no address, and an address cannot carry a key', async () => {
  const harness = await createHarness({ tools: [] });
  await harness.useBrain({ id: 'api', provider: 'anthropic', model: 'm' });
  expect(await harness.store.get('meta/settings')).toMatchObject({
    brain: { baseUrl: 'https://api.anthropic.com/v1' },
  });
  const leaky = { ...A_MODEL, baseUrl: `http://localhost/v1?key=${KEY}` };
  await expect(harness.changeSettings({ roleBrains: { Writer: leaky } })).rejects.toThrow(
    'its own field',
  );
});
