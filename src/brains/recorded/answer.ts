// The answer of a run of recorded calls: the new results first, then what the model said last time.

import { nameOf } from '../../core/paths';
import type { QueryData } from '../../core/tool-data';
import { countOf } from '../../core/wording';
import { bullets, codeBlock, escapeText, joinWords, paragraphs } from '../simulated/markdown';
import { figureTable } from '../simulated/query/figures';
import { bindCall, sourcesBefore } from './calls';
import { carryMarkdown, stateOrigin } from './documents';
import { callsOf, isCode, type RecordedCall } from './recipe';
import type { Following } from './repeat';

/** An answer rests on a mission's last few results. The others are a click away, in its calls. */
const MAX_RESULTS = 3;
const MAX_ROWS = 15;
const MAX_OUTPUT_LENGTH = 2000;

export function answerFor(earlier: string | null, following: Following): string {
  const { binding, freshResultOf } = following;
  const { recipe } = binding;
  const calls = callsOf(recipe.recording.work);
  const refreshed = new Set<RecordedCall>();
  const carried =
    earlier &&
    carryMarkdown(earlier, recipe.recording.folder, {
      ...following,
      sources: sourcesBefore(calls, null),
      freshResultOf: (call) => refreshed.add(call) && freshResultOf(call),
    });
  const results = calls
    .filter((call) => !call.staleBecause && !refreshed.has(call))
    .map((call) => presentResult(call, following))
    .filter(Boolean);
  const stale = calls.flatMap(({ staleBecause, writes }) => {
    if (!staleBecause) return [];
    const names = joinWords(writes.map((path) => nameOf(binding.place(path))));
    return `**Stale:** ${escapeText(`${names || 'one result, which is not shown'}. ${staleBecause}`)}`;
  });
  const notes = calls.flatMap(
    (call) => (call.name === 'query_table' && freshResultOf(call)?.notes) || [],
  );
  return paragraphs(
    escapeText(stateOrigin(recipe)),
    ...[...new Set(results)].slice(-MAX_RESULTS),
    carried,
    bullets([...new Set([...stale, ...[...recipe.cautions, ...notes].map(escapeText)])]),
  );
}

function presentResult(call: RecordedCall, following: Following): string {
  if (call.name !== 'query_table' && !isCode(call)) return '';
  const output = following.progress.of(bindCall(call, following))?.output;
  if (!output) return '';
  if (isCode(call)) {
    const isCut = output.text.length > MAX_OUTPUT_LENGTH;
    const { work } = following.binding.recipe.recording;
    const isByModel = work.kind === 'calls' && work.answer !== null;
    return paragraphs(
      isByModel ? 'The code’s new output, in the model’s earlier wording:' : 'The code’s output:',
      codeBlock(output.text.slice(0, MAX_OUTPUT_LENGTH) + (isCut ? '\n…' : '')),
    );
  }
  const { columns, rows, totalRows, saved } = output.data as QueryData;
  const styles = columns.map((name) => (/year|\bid\b|code|zip/i.test(name) ? 'code' : 'computed'));
  const cut = totalRows > MAX_ROWS ? `, the first ${MAX_ROWS} of ${countOf(totalRows, 'row')}` : '';
  return paragraphs(
    `New result${saved ? ` in ${escapeText(nameOf(saved))}` : ''}${cut}:`,
    figureTable(columns, rows.slice(0, MAX_ROWS), styles),
  );
}
