// The files that a mission read or wrote, from its events alone.

import { FileHistory } from '../replay/file-history';
import type { AtriumEvent } from '../schemas/events';
import type { FileChange, FileRead } from '../schemas/files';

/** Content hashes by absolute path. Null is a folder. */
export type MissionFiles = Map<string, string | null>;

interface Touch {
  reads: readonly FileRead[];
  changes: readonly FileChange[];
}

function touchOf(event: AtriumEvent): Touch | null {
  if (event.type === 'tool.result') return event;
  return event.type === 'undo' ? { reads: [], changes: event.changes } : null;
}

/** What was there before the mission: each path as it was first read or replaced. */
export function inputFiles(events: readonly AtriumEvent[]): MissionFiles {
  const inputs: MissionFiles = new Map();
  const seen = new Set<string>();
  for (const event of events) {
    const touch = touchOf(event);
    if (!touch) continue;
    const found = [...touch.reads, ...touch.changes.flatMap(({ before }) => before ?? [])];
    for (const { path, hash } of found) {
      if (!seen.has(path)) inputs.set(path, hash);
      seen.add(path);
    }
    for (const { after } of touch.changes) if (after) seen.add(after.path);
  }
  return inputs;
}

/** Folds one event in place, to the files as its call saw and left them. A step beside it may have gone further. */
export function applyToFiles(files: MissionFiles, event: AtriumEvent): void {
  const touch = touchOf(event);
  if (!touch) return;
  for (const { path, hash } of touch.reads) files.set(path, hash);
  for (const { before } of touch.changes) if (before) files.delete(before.path);
  for (const { after } of touch.changes) if (after) files.set(after.path, after.hash);
}

/** As they were after the event numbered `seq`. `events` is the whole stream, which names the inputs read later. */
export function filesAt(events: readonly AtriumEvent[], seq: number): MissionFiles {
  const history = new FileHistory();
  for (const event of events) history.add(event);
  return new Map(history.list(seq).map(({ path, hash }) => [path, hash]));
}
