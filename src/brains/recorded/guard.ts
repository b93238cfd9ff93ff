// Code can build a path in ways that no rewriting finds. So each call is also judged by what it
// really read and changed, before anything of it lands.

import type { ChangeSet } from '../../core/branch';
import { Refusal } from '../../core/errors';
import { displayPath, isWithin } from '../../core/paths';
import type { Recipe } from './recipe';

/** `isOwn` is true for a file that this run made. */
export function checkChangeSet(
  { recording, inputs, folder }: Recipe,
  { reads, changes }: ChangeSet,
  isOwn: (path: string) => boolean,
): void {
  const made = [recording.folder, ...recording.folders];
  const isEarlierResult = (path: string): boolean =>
    !isWithin(path, folder) &&
    !isOwn(path) &&
    (recording.outputs.includes(path) || made.some((each) => isWithin(path, each)));
  for (const { path, hash } of reads) {
    const shown = displayPath(path);
    const chosen = inputs.find((input) => input.path === path);
    if (chosen && chosen.hash !== hash)
      throw new Refusal(`${shown} has changed since it was checked. Press Run again once more.`);
    if (
      !chosen &&
      (isEarlierResult(path) || recording.inputs.some((input) => input.path === path))
    ) {
      throw new Refusal(
        `The recorded code still reads ${shown}, from the earlier run: it finds that file in a way that cannot be pointed at another.`,
      );
    }
  }
  for (const { before, after } of changes) {
    const isForeign = before && !isWithin(before.path, folder) && !isOwn(before.path);
    const path = isForeign ? before.path : after && isEarlierResult(after.path) && after.path;
    if (path) {
      throw new Refusal(
        `The recorded code would change ${displayPath(path)}, which is no part of the new result: it finds that place in a way that cannot be pointed at the new folder.`,
      );
    }
  }
}
