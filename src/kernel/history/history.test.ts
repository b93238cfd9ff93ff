import { expect, test } from 'vitest';
import { createMemoryStore } from '../../storage/memory-store';
import type { Store } from '../../storage/store';
import { createHarness } from '../testing/harness';
import { call, latch, plan, scriptedBrain } from '../testing/scripted-brain';
import { passageOf, wordsOf } from './matching';

function countingStore() {
  const inner = createMemoryStore();
  const counts = { streamReads: 0, isFull: false };
  const store: Store = {
    get: (key) => inner.get(key),
    write: (writes, guard) =>
      counts.isFull ? Promise.reject(new Error('Full')) : inner.write(writes, guard),
    range(prefix, options) {
      if (prefix.startsWith('event/mission:')) counts.streamReads++;
      return inner.range(prefix, options);
    },
  };
  return { store, counts };
}

test('a mission is found by its goal, steps, files and answer, while it runs too', async () => {
  const written = latch();
  const brain = scriptedBrain({
    orchestrator: [
      plan({ id: 'sum', title: 'Add up the Straße tolls' }),
      'The **Zürich** office [spent most](https://example.org/hidden).',
    ],
    sum: [
      call('read_file', { path: 'Reçus.txt' }),
      call('write_file', { path: 'out/totals.txt', content: '3' }),
      () => written.opened.then(() => 'Done'),
    ],
  });
  const harness = await createHarness({ brain, files: { 'Reçus.txt': '1 2' } });
  const find = async (query: string) =>
    (await harness.searchMissions(query, 10)).map(({ passage }) => passage);
  const id = await harness.startMission('Café costs', []);
  const ending = harness.finish(id);
  await harness.until(id, ({ calls }) => [...calls.values()][2]?.result);

  expect(await find('CAFE')).toEqual([null]);
  expect(await find('cafe strasse')).toEqual([
    { place: 'step', before: 'Add up the ', match: 'Straße', after: ' tolls' },
  ]);
  expect(await find('recus')).toMatchObject([{ place: 'file', match: 'Reçus' }]);
  expect(await find('totals.txt')).toMatchObject([{ place: 'file' }]);
  expect(await find('zurich')).toEqual([]);

  written.open();
  await ending;
  expect(await find('zurich')).toEqual([
    { place: 'answer', before: 'The ', match: 'Zürich', after: ' office spent most.' },
  ]);
  for (const absent of ['hidden', 'zurich geneva', '.*', '  '])
    expect(await find(absent)).toEqual([]);
});

test('all missions are searched, and a stream is read once, across reloads too', async () => {
  const { store, counts } = countingStore();
  const options = { store, brain: scriptedBrain({}), tools: [] };
  const first = await createHarness(options);
  for (let number = 0; number < 60; number++) await first.run(`Question ${number}?`);
  const goals = async (harness: typeof first, query: string, limit: number) =>
    (await harness.searchMissions(query, limit)).map(({ mission }) => mission.goal);

  counts.streamReads = 0;
  expect(await goals(first, 'question 0?', 100)).toHaveLength(6);
  expect(await goals(first, 'question', 2)).toEqual(['Question 59?', 'Question 58?']);
  expect(counts.streamReads).toBe(60);

  await first.run('A late question');
  const second = await createHarness(options);
  counts.streamReads = 0;
  counts.isFull = true;
  expect(await goals(second, 'question', 100)).toHaveLength(61);
  expect(counts.streamReads).toBe(1);
});

test('a bad query or limit is refused with the cause', async () => {
  const harness = await createHarness({ tools: [] });
  await expect(harness.searchMissions('x'.repeat(201), 5)).rejects.toThrow('200 characters');
  await expect(harness.searchMissions(7 as never, 5)).rejects.toThrow('is text');
  await expect(harness.searchMissions('x', -1)).rejects.toThrow('whole number');
});

test.each([
  ['ﬁrst ﬂoor, ÆØ then the cafe\u0301 bill', 'café', '…ÆØ then the ', 'cafe\u0301', ' bill'],
  ['İSTANBUL', 'istanbul', '', 'İSTANBUL', ''],
  ['ΟΔΟΣ 5', 'οδός', '', 'ΟΔΟΣ', ' 5'],
  [`${'😀'.repeat(20)}x東京都`, '東京', `…${'😀'.repeat(7)}x`, '東京', '都'],
])('the passage of %j for %j keeps the letters as written', (text, query, before, match, after) => {
  const texts = [
    { place: 'goal' as const, text: '' },
    { place: 'answer' as const, text },
  ];
  expect(passageOf(texts, wordsOf(query))).toEqual({ place: 'answer', before, match, after });
});
