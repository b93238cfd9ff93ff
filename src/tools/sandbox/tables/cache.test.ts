import { expect, test } from 'vitest';
import { createTableCache } from './cache';
import type { LoadedTable } from './load';

/** Asks for each `hash#sheet` in turn, and gives those that had to be loaded. Every table has 10 bytes. */
async function loadsFor(requests: string[], maxBytes: number) {
  const loads: string[] = [];
  const load = createTableCache(async ({ hash, sheet }) => {
    loads.push(sheet ? `${hash}#${sheet}` : hash);
    return { arrow: new Uint8Array(10) } as LoadedTable;
  }, maxBytes);
  for (const request of requests) {
    const [hash = '', sheet = null] = request.split('#');
    await load({ path: '/home/a.xlsx', hash, sheet });
  }
  return loads;
}

test('each content and sheet is loaded once', async () => {
  expect(await loadsFor(['a', 'a#x', 'b', 'a', 'a#x'], 100)).toEqual(['a', 'a#x', 'b']);
});

test('the table that was used longest ago makes room', async () => {
  expect(await loadsFor(['a', 'b', 'a', 'c', 'a', 'b'], 20)).toEqual(['a', 'b', 'c', 'b']);
});

test('a table larger than the cache is kept until the next one', async () => {
  expect(await loadsFor(['a', 'a', 'b', 'a'], 5)).toEqual(['a', 'b', 'a']);
});
