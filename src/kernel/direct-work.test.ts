import { expect, test } from 'vitest';
import { WORKSPACE_STREAM } from '../core/streams';
import { fileTools } from '../tools/files';
import { createHarness } from './testing/harness';
import { forever, scriptedBrain } from './testing/scripted-brain';

const incoming = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });

test('a drop never replaces a different file, and does not double the same one', async () => {
  const harness = await createHarness({ tools: [], files: { 'a.csv': 'old' } });
  const drop = () => harness.addFiles([incoming('a.csv', 'new'), incoming('Downloads', 'file')]);
  expect(await drop()).toEqual(['/home/a (2).csv', '/home/Downloads (2)']);
  expect(await drop()).toEqual(['/home/a (2).csv', '/home/Downloads (2)']);
  expect(await harness.text('a.csv')).toBe('old');
});

test('a drop with one bad file adds none', async () => {
  const harness = await createHarness({ tools: [] });
  const before = harness.snapshot();
  await expect(harness.addFiles([incoming('good', ''), incoming('../bad', '')])).rejects.toThrow(
    'outside',
  );
  expect(harness.snapshot()).toEqual(before);
});

test('writes that are sent together land in order', async () => {
  const harness = await createHarness({ tools: [] });
  await Promise.all(['1'.repeat(1e6), '2', '3'].map((text) => harness.write('new/a', text)));
  expect(await harness.text('new/a')).toBe('3');
});

test('a script’s call is logged with one result, and file content stays out of its events', async () => {
  const harness = await createHarness({ tools: fileTools });
  await harness.callTool('write_file', { path: 'big', content: 'x'.repeat(100_000) });
  expect(await harness.callTool('nothing', {})).toMatchObject({ ok: false });
  const events = (await harness.readEvents(WORKSPACE_STREAM, 0, 100)).filter(
    ({ actor }) => actor === 'person',
  );
  expect(events.map(({ type }) => type)).toEqual([
    'tool.call',
    'tool.result',
    'tool.call',
    'tool.result',
  ]);
  expect(JSON.stringify(events).length).toBeLessThan(5000);
});

test('missions with the same goal get their own folders', async () => {
  const harness = await createHarness({
    tools: [],
    brain: scriptedBrain({ orchestrator: [forever] }),
  });
  const ids = await Promise.all(
    [1, 2].map(() => harness.startMission('Sum “Größe” in ../a.csv!', [])),
  );
  const folders = await Promise.all(ids.map(async (id) => (await harness.events(id))[0].folder));
  expect(folders).toEqual([
    '/home/Missions/sum-größe-in-a-csv',
    '/home/Missions/sum-größe-in-a-csv-2',
  ]);
});
