import { version as pyodideVersion } from 'pyodide/package.json';
import type { Settings } from '../../core/schemas/settings';
import { normalName, type Package, type Packages } from './package';

/** The packages that were built for our exact Pyodide. It ships with the app, so no server can change a hash. */
export interface Lock {
  python: string;
  packages: Packages;
}

export type LoadLock = () => Promise<Lock>;

const OFFICIAL_ADDRESS = `https://cdn.jsdelivr.net/pyodide/v${pyodideVersion}/full/`;

export const loadPyodideLock: LoadLock = async () => {
  const { info, packages } = (await import('pyodide/pyodide-lock.json')).default;
  const entries = Object.values(packages)
    .filter(({ name }) => !name.endsWith('-tests'))
    .map(
      (entry): Package => ({
        name: normalName(entry.name),
        version: entry.version,
        source: 'pyodide',
        fileName: entry.file_name,
        sha256: entry.sha256,
        place: entry.install_dir === 'dynlib' ? 'dynlib' : 'site',
        imports: entry.imports,
        depends: entry.depends.map(normalName),
      }),
    );
  return { python: info.python, packages: new Map(entries.map((entry) => [entry.name, entry])) };
};

export function asFolder(address: string): URL {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/\/*$/, '/');
  return url;
}

export function pyodideFolder({ pyodideUrl }: Settings): URL {
  return asFolder(pyodideUrl ?? OFFICIAL_ADDRESS);
}
