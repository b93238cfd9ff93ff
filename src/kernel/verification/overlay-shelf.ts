import type { Shelf } from '../../core/tool-services';

/** Sees the packages that are already downloaded, and keeps any others in memory only. */
export function overlayShelf(shelf: Shelf): Shelf {
  const written = new Map<string, unknown>();
  return {
    async get<Value>(key: string): Promise<Value | undefined> {
      return written.has(key) ? (written.get(key) as Value) : shelf.get<Value>(key);
    },
    async list<Value>(prefix: string): Promise<[string, Value][]> {
      const entries = new Map<string, unknown>([...(await shelf.list(prefix)), ...written]);
      const listed = [...entries].filter(
        ([key, value]) => key.startsWith(prefix) && value !== undefined,
      );
      return listed as [string, Value][];
    },
    async write(entries): Promise<void> {
      for (const [key, value] of entries) written.set(key, value);
    },
  };
}
