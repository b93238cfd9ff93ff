import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files';
import { displayPath, freePath, HOME, nameOf, parentOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import type { LeftDrive } from './check-drive';

/** True when the file kept its name and its folder, wherever that folder went. */
function staysInFolder(origin: string, path: string, drive: LeftDrive): boolean {
  const folder = parentOf(path);
  const formerFolder = folder === HOME ? HOME : drive.get(folder)?.origin;
  return formerFolder === parentOf(origin) && nameOf(origin) === nameOf(path);
}

/** A run can be long, and the code knew nothing of a file that someone else added meanwhile. */
function refuseNewcomer(node: FileNode | undefined): void {
  if (!node) return;
  throw new Refusal(`${displayPath(node.path)} was added while the code ran, and would be lost.`);
}

/**
 * Makes the staged view match what the code left, and gives a line for each change.
 * What moved is first set aside, so that swaps and chains of renames never meet a taken path.
 */
export async function stageChanges(
  files: Files,
  before: FileNode[],
  drive: LeftDrive,
): Promise<string[]> {
  const changes: string[] = [];
  const destinations = new Map([...drive.values()].map(({ origin, path }) => [origin, path]));
  const isTaken = (path: string): boolean => drive.has(path) || files.stat(path) !== undefined;
  const setAside = new Map<string, string>();

  // Contents come before their folder, so each path is still the original one when it is used.
  for (const { path: origin, kind } of before.toReversed()) {
    const path = destinations.get(origin);
    if (path === undefined) {
      if (kind === 'folder') refuseNewcomer(files.list(origin)[0]);
      files.remove(origin);
      changes.push(`Deleted ${displayPath(origin)}`);
    } else if (!staysInFolder(origin, path, drive)) {
      const aside = freePath(`${HOME}/.moving-${setAside.size}`, isTaken);
      files.move(origin, aside);
      setAside.set(path, aside);
    }
  }

  for (const { path, kind, origin, bytes } of drive.values()) {
    const aside = setAside.get(path);
    if (aside !== undefined && origin !== null) {
      files.move(aside, path);
      if (origin !== path) changes.push(`Moved ${displayPath(origin)} to ${displayPath(path)}`);
    }
    if (bytes) {
      const former = files.stat(path);
      if (origin === null) refuseNewcomer(former);
      const { hash } = await files.write(path, bytes);
      if (hash !== former?.hash) changes.push(`Wrote ${displayPath(path)}`);
    } else if (kind === 'folder' && origin === null) {
      files.makeFolder(path);
      changes.push(`Made the folder ${displayPath(path)}`);
    }
  }
  return changes;
}
