// The files that a command is about: one by name, several by name, or all of a kind in a folder.

import type { Task } from '../../../core/brain';
import { HOME, parentOf } from '../../../core/paths';
import type { ListedFile } from '../../../core/tool';
import { countOf, formatSize } from '../../../core/wording';
import { escapeText, grid, labelOfFolder, linkToFile, paragraphs } from '../markdown';
import { type Job, Reply } from '../replay';
import { chooseEntry, glob, locate, lookUp } from '../workspace';
import { patternForKind } from './kinds';

/** A longer list is easier to browse in Files. */
const MAX_LISTED = 50;

export function* locateFolder(typed: string): Job<string | null> {
  const folders = (yield* lookUp(typed)).filter(({ kind }) => kind === 'folder');
  return folders.length > 0 ? (yield* chooseEntry(folders)).path : null;
}

/** "this file" is what came with the goal. */
export function* locateOne(typed: string, { attachments }: Task): Job<ListedFile | null> {
  const [attachment] = attachments;
  const isPointing = /^(it|this|that|(this|that|the|the attached) (file|folder|script))$/i.test(
    typed,
  );
  return yield* locate(isPointing && attachment && attachments.length === 1 ? attachment : typed);
}

export function* select(typed: string, task: Task): Job<ListedFile[] | null> {
  const whole = (yield* lookUp(typed)).filter(({ path }) => path !== HOME);
  // "the images in Downloads" are files, even if a folder there is called Images.
  const isNamedExactly =
    whole.some(({ name }) => typed.includes(name)) || !/ (in|from) /i.test(typed);
  const ofKind = whole.length > 0 && isNamedExactly ? null : yield* selectKind(typed);
  if (ofKind) return ofKind;
  if (whole.length > 0) return [yield* chooseEntry(whole)];
  const entries: ListedFile[] = [];
  for (const name of typed.split(/,? and |, /i)) {
    const entry = yield* locateOne(name, task);
    if (!entry || entry.path === HOME) return null;
    entries.push(entry);
  }
  return entries;
}

/** A command that changes files never reaches into subfolders. */
function* selectKind(typed: string): Job<ListedFile[] | null> {
  const [, kind = '', where = '~'] =
    /^(?:all |every )?(?:of )?(?:the |my )?(.+?)(?: (?:in|from) (.+))?$/i.exec(typed) ?? [];
  const pattern = /^(files|everything)$/i.test(kind) && where !== '~' ? '*' : patternForKind(kind);
  const folder = pattern && (yield* locateFolder(where));
  if (!pattern || !folder) return null;
  const { entries } = yield* glob(`./${pattern}`, folder);
  const found = entries.filter(
    (entry) =>
      parentOf(entry.path) === folder && (entry.kind === 'file' || /^everything$/i.test(kind)),
  );
  if (found.length > 0) return found;
  throw new Reply(
    `Nothing in ${escapeText(labelOfFolder(folder))} itself matches, so nothing was changed.`,
  );
}

export function listEntries(
  entries: ListedFile[],
  total: number,
  labelOf: (entry: ListedFile) => string,
): string {
  const rows = entries
    .slice(0, MAX_LISTED)
    .map((entry) => [
      linkToFile(entry.path, labelOf(entry)),
      entry.kind === 'folder' ? 'folder' : formatSize(entry.size),
    ]);
  return paragraphs(
    rows.length > 0 && grid(['Name', 'Size'], rows, [false, true]),
    rows.length < total && `These are the first ${rows.length} of ${countOf(total, 'item')}.`,
  );
}
