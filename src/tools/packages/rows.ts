import type { PackageRow } from '../../core/tool-data';
import { formatSize } from '../../core/wording';
import { labelOf, type Package } from './package';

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
