import { HOME, nameOf, parentOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';

type FileMap = ReadonlyMap<string, FileNode>;

const byName = new Intl.Collator([], { numeric: true });

/** Folders first, and "2" before "10". */
export function childrenOf(files: FileMap, folder: string): FileNode[] {
  return [...files.values()]
    .filter(({ path }) => parentOf(path) === folder)
    .sort(
      (left, right) =>
        Number(right.kind === 'folder') - Number(left.kind === 'folder') ||
        byName.compare(left.path, right.path),
    );
}

/** From Home down to the folder. */
export function trailTo(folder: string): string[] {
  return folder.length <= HOME.length ? [HOME] : [...trailTo(parentOf(folder)), folder];
}

/** The folder itself or, once it has gone, the nearest above it. */
export function nearestFolder(files: FileMap, folder: string): string {
  return trailTo(folder).findLast((path) => files.get(path)?.kind === 'folder') ?? HOME;
}

export function folderName(folder: string): string {
  return folder === HOME ? 'Home' : nameOf(folder);
}
