// Which of a mission's file versions are one file to the person who leaves it out.

import type { FileRead } from '../../core/schemas/files';
import { type Mention, versionsOf } from './mentions';

/** The hash of no bytes. Empty files are no copies of each other, and have nothing to hide. */
export const EMPTY_HASH = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

export interface Lineage {
  /** In the order in which the mission met them. */
  paths: Set<string>;
  hashes: Set<string>;
}

/** Joins versions that share a path, a file's id or their content. Gives each path's lineage. */
export function traceLineages(mentions: readonly Mention[]): Map<string, Lineage> {
  const parents = new Map<string, string>();
  const rootOf = (key: string): string => {
    let root = key;
    for (let next = parents.get(root); next !== undefined; next = parents.get(root)) root = next;
    if (root !== key) parents.set(key, root);
    return root;
  };
  const join = (path: string, key: string): void => {
    const [left, right] = [rootOf(path), rootOf(key)];
    if (left !== right) parents.set(left, right);
  };

  const versions: FileRead[] = mentions.flatMap(versionsOf);
  for (const { path, hash } of versions) if (hash !== EMPTY_HASH) join(path, `hash ${hash}`);
  for (const { before, after } of mentions.flatMap(({ changes }) => changes)) {
    for (const node of [before, after]) if (node?.hash) join(node.path, `id ${node.id}`);
  }

  const byRoot = new Map<string, Lineage>();
  const byPath = new Map<string, Lineage>();
  for (const { path, hash } of versions) {
    const lineage = byRoot.get(rootOf(path)) ?? { paths: new Set(), hashes: new Set() };
    lineage.paths.add(path);
    lineage.hashes.add(hash);
    byRoot.set(rootOf(path), lineage);
    byPath.set(path, lineage);
  }
  return byPath;
}
