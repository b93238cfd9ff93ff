import { Refusal } from '../../../core/errors';
import { nameOf, parentOf, resolvePath } from '../../../core/paths';
import { countOf } from '../../../core/wording';
import { kernel } from '../../state/kernel';
import { attempt, notify } from '../../state/notices';
import { undoChange } from '../../state/undo';
import { currentFiles } from '../../state/workspace';
import type { Selection } from '../../transfer/selection';
import { upload } from '../../transfer/upload';
import { folderName } from './listing';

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

export async function addTo(
  folder: string,
  selection: Selection | Promise<Selection>,
): Promise<void> {
  const paths = await upload(selection, folder);
  const added = paths.length === 1 ? paths.map(nameOf).join() : countOf(paths.length, 'item');
  notify({ tone: 'done', text: `Added ${added} to ${folderName(folder)}.` });
}
