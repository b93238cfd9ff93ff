import { formatSize } from '../../core/wording';
import { labelOf, type Package } from './package';

/** One of the `packages` in the `data` of every package tool. */
export interface PackageRow extends Pick<Package, 'name' | 'version' | 'source' | 'imports'> {
  /** Of the wheel. Null until it has been downloaded. */
  size: number | null;
}

type Listed = Package & { size?: number };

export function dataOf(packages: Listed[]): { packages: PackageRow[] } {
  return {
    packages: packages.map(({ name, version, source, imports, size = null }) => ({
      name,
      version,
      source,
      imports,
      size,
    })),
  };
}

export function lineOf(listed: Listed): string {
  const state =
    listed.size === undefined ? 'downloads when imported' : `installed, ${formatSize(listed.size)}`;
  const imports = listed.imports.length > 0 ? `: import ${listed.imports.join(', ')}` : '';
  return `${labelOf(listed)} (${state})${imports}`;
}
