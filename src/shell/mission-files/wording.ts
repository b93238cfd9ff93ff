import { nameOf } from '../../core/paths';
import type { ExportedFile } from '../../core/requests/mission-files';
import { countOf } from '../../core/wording';

/** More names than this hide the sentence that they are in. */
const MAX_NAMED = 4;

const sentenceList = new Intl.ListFormat('en-GB');

/** "a, b and c", or "a, b, c, d and 7 more". */
export function listSome(names: readonly string[]): string {
  const rest = names.length - MAX_NAMED;
  return sentenceList.format(rest > 1 ? [...names.slice(0, MAX_NAMED), `${rest} more`] : names);
}

/** A file of this site, such as a demo, goes by its path. Any other address stays whole. */
export function shortenSource(source: string, origin: string): string {
  return source.startsWith(`${origin}/`) ? source.slice(origin.length) : source;
}

const USES = { read: 'Read', created: 'Created', changed: 'Changed' };

/** What to know about a file before it is handed over. `leftOut` are paths. */
export function describeFile(file: ExportedFile, leftOut: ReadonlySet<string>): string {
  if (file.withheld === 'key') return 'Withheld: it holds one of your saved keys.';
  if (file.withheld === 'absent') return 'Its content is not stored here.';
  const sources = listSome(file.madeFrom.map(nameOf));
  if (file.isCallOutput && file.madeFrom.some((path) => leftOut.has(path)))
    return `Left out too: it is the result of a call that read ${sources}.`;
  return [
    sources ? `${USES[file.use]} from ${sources}` : USES[file.use],
    file.versions > 1 && countOf(file.versions, 'version'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The files that stay in, though they were made from one that is left out, directly or not. */
export function derivedFiles(
  files: readonly ExportedFile[],
  leftOut: ReadonlySet<string>,
): ExportedFile[] {
  const reached = new Set(leftOut);
  for (let known = 0; known < reached.size; ) {
    known = reached.size;
    for (const { path, madeFrom } of files)
      if (madeFrom.some((source) => reached.has(source))) reached.add(path);
  }
  return files.filter(({ path, withheld }) => reached.has(path) && !leftOut.has(path) && !withheld);
}
