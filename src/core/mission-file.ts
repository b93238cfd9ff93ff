// What the shell and the kernel both know of mission files. docs/mission-files.md gives the format.

import { Refusal } from './errors';
import { MAX_FILE_BYTES } from './limits';
import type { ExportedFile } from './requests/mission-files';
import { formatSize } from './wording';

/** As for any file, so a mission file can itself be kept in Files. */
export const MAX_MISSION_FILE_BYTES = MAX_FILE_BYTES;

export function checkMissionFileSize(size: number): void {
  if (size <= MAX_MISSION_FILE_BYTES) return;
  throw new Refusal(
    `This file is too large: a mission file can be at most ${formatSize(MAX_MISSION_FILE_BYTES)}.`,
  );
}

/** Mail programs and archivers add `.zip`. */
export function isMissionFileName(name: string): boolean {
  return /\.atrium(\.zip)?$/i.test(name);
}

/** Ids become parts of the store's keys, so they hold no separator. */
export function isMissionId(text: string): boolean {
  return /^[0-9a-z]{1,64}$/.test(text);
}

/** The paths of all the files that stay out when these are chosen to. */
export function leftOutWith(files: readonly ExportedFile[], chosen: Iterable<string>): Set<string> {
  const leftOut = new Set(chosen);
  for (const { path, withheld } of files) if (withheld === 'key') leftOut.add(path);
  for (let known = 0; known < leftOut.size; ) {
    known = leftOut.size;
    for (const { path, isCallOutput, madeFrom } of files) {
      if (isCallOutput && madeFrom.some((source) => leftOut.has(source))) leftOut.add(path);
    }
  }
  return leftOut;
}

/** An entry of `public/demos/index.json`. */
export interface Demo {
  file: string;
  title: string;
  /** The name of the brain that it was recorded on. */
  brain: string;
}
