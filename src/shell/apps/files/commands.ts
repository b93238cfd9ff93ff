import { Refusal } from '../../../core/errors';
import { isMissionFileName } from '../../../core/mission-file';
import { nameOf, parentOf, resolvePath } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { countOf } from '../../../core/wording';
import { openMissionFile, openMissionFilesIn } from '../../mission-files/open';
import { readBlob } from '../../state/blobs';
import { kernel } from '../../state/kernel';
import { openPath } from '../../state/navigation';
import { attempt, notify } from '../../state/notices';
import { undoChange } from '../../state/undo';
import { currentFiles } from '../../state/workspace';
import type { Selection } from '../../transfer/selection';
import { upload } from '../../transfer/upload';
import { folderName } from './listing';

export function openNode({ path, kind, hash }: FileNode): void {
  if (kind === 'file' && isMissionFileName(path))
    attempt(openMissionFile(nameOf(path), () => readBlob(hash)));
  else openPath(path);
}

async function changeFiles(
  tool: string,
  args: Record<string, string>,
  done: string,
): Promise<void> {
  const { ok, text, change } = await kernel.callTool(tool, args);
  if (!ok) throw new Refusal(text);
  const action = change ? { label: 'Undo', run: () => attempt(undoChange(change)) } : undefined;
  notify({ tone: 'done', text: done, action });
}

/** The tools take paths, so a name that reads as one would put the file somewhere else. */
function pathForName(folder: string, name: string): string {
  if (name.includes('/')) throw new Refusal('A name cannot contain “/”.');
  if (name === '.' || name === '..') throw new Refusal(`“${name}” cannot be used as a name.`);
  const path = resolvePath(`${folder}/${name}`);
  if (currentFiles().has(path))
    throw new Refusal(`${folderName(folder)} already has something named ${name}.`);
  return path;
}

export async function makeFolder(parent: string, name: string): Promise<void> {
  await changeFiles('make_dir', { path: pathForName(parent, name) }, `Created ${name}.`);
}

export async function rename(path: string, name: string): Promise<void> {
  const to = pathForName(parentOf(path), name);
  await changeFiles('move', { from: path, to }, `Renamed ${nameOf(path)} to ${name}.`);
}

export function remove(path: string): Promise<void> {
  return changeFiles('delete', { path }, `Deleted ${nameOf(path)}.`);
}

/** A dropped mission file is opened, as everywhere else. Upload stores one. */
export async function dropInto(folder: string, selection: Promise<Selection>): Promise<void> {
  const rest = openMissionFilesIn(await selection);
  if (rest) await addTo(folder, rest);
}

export async function addTo(folder: string, selection: Selection): Promise<void> {
  const paths = await upload(selection, folder);
  const added = paths.length === 1 ? paths.map(nameOf).join() : countOf(paths.length, 'item');
  notify({ tone: 'done', text: `Added ${added} to ${folderName(folder)}.` });
}
