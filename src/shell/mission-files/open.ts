import { messageOf, Refusal } from '../../core/errors';
import { checkMissionFileSize, isMissionFileName } from '../../core/mission-file';
import { kernel } from '../state/kernel';
import { openMission, openReplay } from '../state/navigation';
import { attempt, notify, notifyFailure, whileNotifying } from '../state/notices';
import type { Selection } from '../transfer/selection';

/** Imports a mission file, and plays it. */
export async function openMissionFile(
  name: string,
  read: () => Promise<Uint8Array>,
): Promise<void> {
  const importing = read().then((bytes) => kernel.importMission(bytes, name));
  const mission = await whileNotifying(`Opening ${name}…`, importing).catch((error: unknown) => {
    throw new Refusal(`${name} was not opened. ${messageOf(error)}`);
  });
  openReplay(mission);
  const action = { label: 'Show', run: () => openMission(mission) };
  notify({ tone: 'done', text: `${name} is in Missions. Your files are as they were.`, action });
}

async function readPicked(file: File): Promise<Uint8Array> {
  checkMissionFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** Opens the mission files at the top of a selection, and gives the rest, or null if nothing is left. */
export function openMissionFilesIn(selection: Selection): Selection | null {
  const isOpened = ({ path }: { path: string }): boolean =>
    isMissionFileName(path) && !path.includes('/');
  const opened = selection.files.filter(isOpened);
  if (opened.length === 0) return selection;
  attempt(openEach(opened));
  const files = selection.files.filter((file) => !isOpened(file));
  return files.length + selection.emptyFolders.length > 0 ? { ...selection, files } : null;
}

/** In turn, since each is held whole in memory. One that is refused does not stop the next. */
async function openEach(files: Selection['files']): Promise<void> {
  for (const { path, file } of files)
    await openMissionFile(path, () => readPicked(file)).catch(notifyFailure);
}
