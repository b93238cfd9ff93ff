// Repeats a list of recorded calls, and stops at the first that fails or comes back empty.

import { Refusal } from '../../core/errors';
import { freePath, isWithin, nameOf, parentOf } from '../../core/paths';
import type { CodeData } from '../../core/tool-data';
import { codeBlock, escapeText, paragraphs } from '../simulated/markdown';
import type { Call, Job, Result } from '../simulated/replay';
import { isDocument, isUnnamedFigure, STALE_PREFIX } from './binding';
import { bindCall, type Context, hasFigures, hasSentences } from './calls';
import { nameInputs, stateOrigin, withNotice } from './documents';
import type { Progress } from './progress';
import { callsOf, isCode, type RecordedCall } from './recipe';

export interface Following extends Context {
  progress: Progress;
}

/** An agent is paused after 25 turns, so a longer list goes in batches. */
const MAX_BATCHES = 12;

export function* repeatCalls(calls: RecordedCall[], following: Following): Job<void> {
  const size = Math.ceil(calls.length / MAX_BATCHES);
  for (let start = 0; start < calls.length; ) {
    // A report needs the results before it.
    const next = calls.slice(start, start + size);
    const report = next.findIndex(
      ({ name, writes }, index) => index > 0 && name === 'write_file' && writes.some(isDocument),
    );
    const batch = report < 0 ? next : next.slice(0, report);
    start += batch.length;
    const bound = batch.map((call) => bindCall(call, following));
    const results = yield* send(bound);
    const notices = batch.flatMap((call, index) => {
      checkFigures(call, bound[index] as Call, results[index] as Result, following);
      return markWritten(call, following);
    });
    if (notices.length > 0) yield* send(notices);
  }
}

export function* send(calls: Call[]): Job<Result[]> {
  const results = yield calls;
  const setback = results.find(({ status }) => status !== 'ok');
  if (setback?.status === 'rejected')
    throw new Refusal(`You did not approve its ${escapeText(setback.name)} call.`);
  if (setback)
    throw new Refusal(
      paragraphs(`Its ${escapeText(setback.name)} call failed.`, codeBlock(setback.text)),
    );
  return results;
}

function checkFigures(
  call: RecordedCall,
  bound: Call,
  { data }: Result,
  { binding }: Following,
): void {
  const { allowsEmpty, inputs } = binding.recipe;
  if (allowsEmpty || !call.hadFigures || hasFigures(bound, data)) return;
  throw new Refusal(
    paragraphs(
      `This gave figures last time, but on ${escapeText(nameInputs(inputs))} it gives nothing, or only zeros. A date or a name in it probably matches no rows. If that is right, run again with “Allow empty results”.`,
      codeBlock(String(bound.args.sql ?? bound.args.code)),
    ),
  );
}

/** A report that a model's code wrote has new figures in old sentences. */
function markWritten(call: RecordedCall, following: Following): Call[] {
  const { recipe } = following.binding;
  const { work, inputs } = recipe.recording;
  if (!isCode(call) || work.kind !== 'calls' || work.answer === null) return [];
  const earlier = nameInputs(inputs);
  const lead = call.staleBecause
    ? `Stale: some of this was not computed from the new data. ${call.staleBecause}`
    : `Stale wording: code computed the figures here anew, but a model wrote the words around them about ${earlier}.`;
  const files = following.progress.of(bindCall(call, following))?.files ?? [];
  // A text file may be data, which a notice would spoil.
  const isProse = (path: string): boolean =>
    hasSentences(call, following) &&
    !callsOf(work).some(({ reads }) => reads.some((read) => following.binding.place(read) === path));
  return [...files].flatMap(([path, text]) => {
    if (text === null || text.includes(lead) || !(isDocument(path) || isProse(path))) return [];
    const content = withNotice(text, path, `${lead} ${stateOrigin(recipe)}`, recipe.cautions);
    return { name: 'write_file', args: { path, content } };
  });
}

/** Code cannot write into a folder that is not there, and may fail to make one that is. */
export function* prepareFolders({ binding }: Following): Job<void> {
  const calls = callsOf(binding.recipe.recording.work).filter(isCode);
  const placed = (paths: string[]): string[] => paths.map((path) => binding.place(path));
  const made = placed(calls.flatMap(({ folders }) => folders));
  const needed = placed(calls.flatMap(({ writes, folders }) => [...writes, ...folders]))
    .map(parentOf)
    .filter((path) => isWithin(path, binding.recipe.folder) && !made.includes(path));
  if (needed.length > 0)
    yield* send([...new Set(needed)].map((path) => ({ name: 'make_dir', args: { path } })));
}

/** Code that names its own files may leave them in Home, or leave a stale one unmarked. */
export function* gatherFiles(following: Following): Job<void> {
  const { binding, progress } = following;
  const { folder, recording } = binding.recipe;
  const moves = new Map<string, string>();
  for (const call of callsOf(recording.work).filter(isCode)) {
    const done = progress.of(bindCall(call, following));
    const drawn = (done?.output.data as CodeData | undefined)?.figures?.filter(isUnnamedFigure) ?? [];
    for (const from of done?.files.keys() ?? []) {
      const needsMark =
        call.staleBecause && !isDocument(from) && !nameOf(from).startsWith(STALE_PREFIX);
      const isInside = isWithin(from, folder);
      if (isInside && !needsMark) continue;
      const name = (needsMark ? STALE_PREFIX : '') + nameOf(from);
      const recorded =
        call.figures[drawn.indexOf(from)] ?? (call.writes.includes(from) ? from : null);
      const wanted = `${isInside ? parentOf(from) : folder}/${name}`;
      const to = recorded
        ? binding.place(recorded)
        : freePath(wanted, (path) => [...moves.values()].includes(path));
      if (to !== from) moves.set(from, to);
    }
  }
  if (moves.size === 0) return;
  yield* send([{ name: 'move', args: { moves: [...moves].map(([from, to]) => ({ from, to })) } }]);
}
