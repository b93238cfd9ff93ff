import { createStore, get, promisifyRequest } from 'idb-keyval';
import { boundsOf, GuardFailed, type RangeOptions, type Store } from './store';

export function createIndexedDbStore(database: string): Store {
  const withRecords = createStore(database, 'records');
  return {
    get: (key) => get(key, withRecords),
    range: (prefix, options = {}) =>
      withRecords('readonly', (records) => readRange(records, prefix, options)),
    write: (writes, guard) =>
      withRecords('readwrite', (records) =>
        transact(records, async () => {
          if (guard && (await promisifyRequest(records.get(guard[0]))) !== guard[1]) {
            throw new GuardFailed();
          }
          for (const [key, value] of writes) {
            if (value === undefined) records.delete(key);
            else records.put(value, key);
          }
        }),
      ),
  };
}

/** IndexedDB commits the requests made before a throw, so any throw must abort by hand. */
function transact({ transaction }: IDBObjectStore, work: () => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    work().catch((error: unknown) => {
      reject(error);
      if (!transaction.error) transaction.abort();
    });
  });
}

async function readRange<Value>(
  records: IDBObjectStore,
  prefix: string,
  options: RangeOptions,
): Promise<[string, Value][]> {
  const [lower, upper] = boundsOf(prefix, options);
  if (lower >= upper || options.limit === 0) return [];
  let range = IDBKeyRange.bound(lower, upper, true, true);
  if (options.reverse && options.limit !== undefined) {
    // getAll only reads forwards, so find where the last `limit` keys begin.
    const first = (await promisifyRequest(records.getAllKeys(range))).at(-options.limit);
    if (first !== undefined) range = IDBKeyRange.bound(first, upper, false, true);
  }
  const [keys, values] = await Promise.all([
    promisifyRequest(records.getAllKeys(range, options.limit)),
    promisifyRequest<Value[]>(records.getAll(range, options.limit)),
  ]);
  const entries = values.map((value, index): [string, Value] => [String(keys[index]), value]);
  return options.reverse ? entries.reverse() : entries;
}
