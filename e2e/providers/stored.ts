import type { Page } from '@playwright/test';

/** Every record of the origin's databases and web storage as text, bytes included. Files and events are among them. */
export function readAllStored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const settled = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const flatten = async (value: unknown): Promise<string> => {
      if (value instanceof Blob) return value.text();
      if (value instanceof ArrayBuffer || value instanceof Uint8Array) {
        return new TextDecoder().decode(value);
      }
      if (typeof value !== 'object' || value === null) return String(value);
      const parts = value instanceof Map ? [...value].flat() : Object.entries(value).flat();
      return (await Promise.all(parts.map(flatten))).join('\n');
    };
    const records: unknown[] = [{ ...localStorage }, { ...sessionStorage }];
    for (const { name = '' } of await indexedDB.databases()) {
      const database = await settled(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        records.push(await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]));
      }
      database.close();
    }
    return flatten(records);
  });
}
