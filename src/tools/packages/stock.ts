// The packages on the shelf. A record and its wheel are written, and removed, together.

import { Refusal } from '../../core/errors';
import type { Shelf } from '../../core/tool-services';
import type { Lock } from './lock';
import type { Download, Package, Packages } from './package';

const RECORDS = 'python/package/';
const WHEELS = 'python/wheel/';

export interface InstalledPackage extends Package {
  size: number;
}

export interface Stock {
  installed: Packages<InstalledPackage>;
  /** Those, and the ones that Pyodide's source can supply. */
  known: Packages;
}

/** A wheel that was built for an earlier Pyodide counts as absent, and the next download replaces it. */
export async function readStock(shelf: Shelf, lock: Lock): Promise<Stock> {
  const records = (await shelf.list<InstalledPackage>(RECORDS)).map(([, record]) => record);
  const current = records.filter(
    ({ name, source, sha256 }) => source === 'pypi' || lock.packages.get(name)?.sha256 === sha256,
  );
  const installed = new Map(current.map((record) => [record.name, record]));
  return { installed, known: new Map<string, Package>([...lock.packages, ...installed]) };
}

export async function readWheel(shelf: Shelf, name: string): Promise<Uint8Array> {
  const bytes = await shelf.get<Uint8Array>(WHEELS + name);
  if (!bytes) throw new Refusal(`${name} was removed a moment ago. Try again.`);
  return bytes;
}

export async function keep(shelf: Shelf, downloads: Download[]): Promise<InstalledPackage[]> {
  const records = downloads.map((download) => ({
    ...download.package,
    size: download.bytes.length,
  }));
  await shelf.write([
    ...records.map((record): [string, unknown] => [RECORDS + record.name, record]),
    ...downloads.map(({ package: { name }, bytes }): [string, unknown] => [WHEELS + name, bytes]),
  ]);
  return records;
}

export function discard(shelf: Shelf, names: string[]): Promise<void> {
  const keys = names.flatMap((name) => [RECORDS + name, WHEELS + name]);
  return shelf.write(keys.map((key) => [key, undefined]));
}
