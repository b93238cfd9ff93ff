import type { Shelf } from '../core/tool-services';
import { KEYS } from './keys';
import type { Store } from './store';

export function shelfOn(store: Store): Shelf {
  return {
    get: (key) => store.get(KEYS.shelf + key),
    async list<Value>(prefix: string): Promise<[string, Value][]> {
      const entries = await store.range<Value>(KEYS.shelf + prefix);
      return entries.map(([key, value]) => [key.slice(KEYS.shelf.length), value]);
    },
    write: (entries) => store.write(entries.map(([key, value]) => [KEYS.shelf + key, value])),
  };
}
