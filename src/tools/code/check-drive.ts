import { Refusal } from '../../core/errors';
import { displayPath, HOME, nameOf, parentOf, resolvePath } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import { type LeftEntry, MAX_NEW_ENTRIES, MAX_WRITTEN_BYTES } from '../sandbox/script/contract';
import { invalidReply } from './reply';

/** By path, each folder before its contents. */
export type LeftDrive = Map<string, LeftEntry>;

function isWithinLimits(entries: LeftEntry[]): boolean {
  const written = entries.reduce((total, { bytes }) => total + (bytes?.length ?? 0), 0);
  const made = entries.filter(({ origin }) => origin === null).length;
  return written <= MAX_WRITTEN_BYTES && made <= MAX_NEW_ENTRIES;
}

/** A file saved under another name and renamed over the old one is an edit of the old one. */
function adoptReplaced(drive: LeftDrive, gone: Map<string, FileNode>): void {
  for (const entry of drive.values()) {
    if (entry.origin !== null) continue;
    const folder = parentOf(entry.path);
    const formerPath = `${drive.get(folder)?.origin ?? folder}/${nameOf(entry.path)}`;
    if (gone.get(formerPath)?.kind !== entry.kind) continue;
    entry.origin = formerPath;
    gone.delete(formerPath);
  }
}

/** Refuses a listing that is not a tree below Home, or that claims an origin falsely or twice. */
export function checkDrive(entries: LeftEntry[], before: FileNode[]): LeftDrive {
  if (!isWithinLimits(entries)) throw invalidReply();
  const drive: LeftDrive = new Map();
  const gone = new Map(before.map((node) => [node.path, node]));
  for (const entry of entries) {
    const path = resolvePath(entry.path);
    if (drive.has(path)) {
      throw new Refusal(
        `The code left two files named ${displayPath(path)}, spelt in different forms of Unicode.`,
      );
    }
    const folder = parentOf(path);
    const hasFolder = folder === HOME || drive.get(folder)?.kind === 'folder';
    const hasOrigin = entry.origin === null || gone.get(entry.origin)?.kind === entry.kind;
    const hasContent =
      entry.kind === 'folder' ? entry.bytes === null : (entry.bytes ?? entry.origin) !== null;
    if (!hasFolder || !hasOrigin || !hasContent) throw invalidReply();
    if (entry.origin !== null) gone.delete(entry.origin);
    drive.set(path, { ...entry, path });
  }
  adoptReplaced(drive, gone);
  return drive;
}
