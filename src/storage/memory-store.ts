import { boundsOf, GuardFailed, type RangeOptions, type Store } from './store';

/** For private streams and for tests. It keeps values by reference, so nobody may change one. */
export function createMemoryStore(): Store {
  const values = new Map<string, unknown>();
  return {
    async get<Value>(key: string): Promise<Value | undefined> {
      return values.get(key) as Value | undefined;
    },
    async range<Value>(prefix: string, options: RangeOptions = {}): Promise<[string, Value][]> {
      const [lower, upper] = boundsOf(prefix, options);
      const keys = [...values.keys()].filter((key) => key > lower && key < upper).sort();
      if (options.reverse) keys.reverse();
      return keys.slice(0, options.limit).map((key) => [key, values.get(key) as Value]);
    },
    async write(writes, guard): Promise<void> {
      if (guard && values.get(guard[0]) !== guard[1]) throw new GuardFailed();
      for (const [key, value] of writes) {
        if (value === undefined) values.delete(key);
        else values.set(key, value);
      }
    },
  };
}
