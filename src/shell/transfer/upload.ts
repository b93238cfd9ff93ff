import { messageOf, Refusal } from '../../core/errors';
import type { IncomingFile } from '../../core/kernel-api';
import { resolvePath } from '../../core/paths';
import { kernel } from '../state/kernel';
import { checkSelection, type Selection } from './selection';

let hasAskedToPersist = false;

/** Without this, a browser that is short of space may clear the workspace. Some browsers ask the person. */
function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // A refusal changes nothing that is stored, and Settings shows the outcome.
  navigator.storage?.persist().catch(() => undefined);
}

async function readContent(path: string, file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw new Refusal(`${path} could not be read, so nothing was added. ${messageOf(error)}`);
  }
}

/** Adds a selection to a folder, and gives the paths of the files and folders at its top. */
export async function upload(
  pending: Selection | Promise<Selection>,
  folder: string,
): Promise<string[]> {
  const selection = await pending;
  checkSelection(selection);
  askToPersist();
  const incoming: IncomingFile[] = [];
  for (const { path, file } of selection.files) {
    incoming.push({ path: `${folder}/${path}`, bytes: await readContent(path, file) });
  }
  const added = incoming.length > 0 ? await kernel.addFiles(incoming) : [];
  const folders = selection.emptyFolders.map((path) => resolvePath(`${folder}/${path}`));
  for (const path of folders) {
    const reply = await kernel.callTool('make_dir', { path });
    if (!reply.ok) throw new Refusal(reply.text);
  }
  const depth = folder.split('/').length + 1;
  return [...new Set([...added, ...folders].map((path) => path.split('/', depth).join('/')))];
}
