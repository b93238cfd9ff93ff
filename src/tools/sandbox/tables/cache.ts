import { MEGABYTE } from '../../../core/limits';
import { nameOf } from '../../../core/paths';
import type { LoadedTable, TableLoader } from './load';

/** Several tables of a million rows, and little beside the engine's own memory. */
const MAX_CACHED_BYTES = 256 * MEGABYTE;

/** More than one mission uses. It bounds what small tables hold beside their data. */
const MAX_CACHED_TABLES = 32;

/** Keeps the tables that were used last. The very last stays whatever its size. */
export function createTableCache(load: TableLoader, maxBytes = MAX_CACHED_BYTES): TableLoader {
  const tables = new Map<string, LoadedTable>();

  function isOverfull(): boolean {
    const bytes = [...tables.values()].reduce((sum, table) => sum + table.arrow.byteLength, 0);
    return tables.size > MAX_CACHED_TABLES || (tables.size > 1 && bytes > maxBytes);
  }

  return async (source) => {
    // The name is part of the key because it decides how the bytes are read.
    const key = JSON.stringify([
      source.hash,
      source.sheet,
      source.keepTotals === true,
      nameOf(source.path),
    ]);
    const table = tables.get(key) ?? (await load(source));
    tables.delete(key);
    tables.set(key, table);
    for (const oldest of tables.keys()) {
      if (isOverfull()) tables.delete(oldest);
    }
    return table;
  };
}
