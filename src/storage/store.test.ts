import 'fake-indexeddb/auto';
import { describe, expect, test } from 'vitest';
import { createIndexedDbStore } from './indexeddb-store';
import { createMemoryStore } from './memory-store';

const onIndexedDb = () => createIndexedDbStore(crypto.randomUUID());

describe.each([
  ['memory', createMemoryStore],
  ['IndexedDB', onIndexedDb],
])('%s', (_, createStore) => {
  test('ranges are ordered, exclusive and limited from the end that they start at', async () => {
    const store = createStore();
    await store.write(['a/3', 'a/1', 'a/2', 'ab/1', 'b/1'].map((key) => [key, key]));
    const values = async (options) => (await store.range('a/', options)).map(([, value]) => value);
    expect(await values()).toEqual(['a/1', 'a/2', 'a/3']);
    expect(await values({ after: '1', limit: 1 })).toEqual(['a/2']);
    expect(await values({ reverse: true, limit: 2 })).toEqual(['a/3', 'a/2']);
    expect(await values({ reverse: true, before: '3', limit: 5 })).toEqual(['a/2', 'a/1']);
    expect(await values({ limit: 0 })).toEqual([]);
  });

  test('a write whose guard fails changes nothing', async () => {
    const store = createStore();
    await store.write([['epoch', 2]]);
    await expect(store.write([['a', 1]], ['epoch', 1])).rejects.toThrow('Another tab');
    await store.write(
      [
        ['b', 1],
        ['epoch', undefined],
      ],
      ['epoch', 2],
    );
    expect(await store.range('')).toEqual([['b', 1]]);
  });
});

test('a value that cannot be stored takes the earlier ones with it', async () => {
  const store = onIndexedDb();
  await expect(
    store.write([
      ['first', 1],
      ['second', () => {}],
    ]),
  ).rejects.toThrow();
  expect(await store.range('')).toEqual([]);
});
