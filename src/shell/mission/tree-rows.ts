import { isWithin, nameOf, parentOf } from '../../core/paths';
import type { ListedFile } from '../../core/tool';

export interface TreeRow extends ListedFile {
  depth: number;
}

/** Puts each entry under its folders, and adds those that a search left out. */
export function treeRows(root: string, entries: readonly ListedFile[]): TreeRow[] {
  const isBelow = (path: string): boolean => path !== root && isWithin(path, root);
  const nodes = new Map(entries.map((entry) => [entry.path, entry]));
  // A map's iterator also visits what is added on the way, so this climbs to the root.
  for (const { path } of nodes.values()) {
    const parent = parentOf(path);
    if (isBelow(parent) && !nodes.has(parent)) {
      nodes.set(parent, { path: parent, name: nameOf(parent), kind: 'folder', size: 0 });
    }
  }
  const children = new Map<string, ListedFile[]>();
  for (const node of nodes.values()) {
    const parent = isBelow(node.path) ? parentOf(node.path) : null;
    const siblings = children.get(parent ?? root) ?? [];
    if (node.path !== root || node.kind === 'file') siblings.push(node);
    children.set(parent ?? root, siblings);
  }
  const rowsIn = (folder: string, depth: number): TreeRow[] =>
    (children.get(folder) ?? []).flatMap((node) => [
      { ...node, depth },
      ...(node.kind === 'folder' ? rowsIn(node.path, depth + 1) : []),
    ]);
  return rowsIn(root, 0);
}
