export interface Package {
  /** In its normal form. */
  name: string;
  version: string;
  source: 'pyodide' | 'pypi';
  fileName: string;
  sha256: string;
  /** Pyodide keeps shared libraries apart from Python's own files. */
  place: 'site' | 'dynlib';
  /** The top-level modules that it provides. */
  imports: string[];
  depends: string[];
}

export interface Download {
  package: Package;
  bytes: Uint8Array;
}

export type Packages<Entry extends Package = Package> = ReadonlyMap<string, Entry>;

/** `Foo_Bar` and `foo.bar` are one project. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

export function labelOf({ name, version }: Package): string {
  return `${name} ${version}`;
}

/** The named packages and all that they need, each after its dependencies. */
export function withDependencies<Entry extends Package>(
  names: Iterable<string>,
  known: Packages<Entry>,
): Entry[] {
  const seen = new Set<string>();
  const visit = (name: string): Entry[] => {
    const found = known.get(name);
    if (!found || seen.has(name)) return [];
    seen.add(name);
    return [...found.depends.flatMap(visit), found];
  };
  return [...names].flatMap(visit);
}
