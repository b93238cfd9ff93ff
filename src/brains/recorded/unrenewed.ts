// When only some inputs are new, what comes from the others must not take the new period's name.

import { isWithin, nameOf, parentOf } from '../../core/paths';
import { isDocument } from './binding';
import { sourceOf } from './calls';
import { idOf } from './parameters';
import { callsOf, type Move, type Recipe, type RecordedCall, tablesOf } from './recipe';
import { findSites } from './source/sites';

export function withUnrenewedMarked(recipe: Recipe): Recipe {
  const { recording, unrenewed = [] } = recipe;
  const { work } = recording;
  if (work.kind !== 'calls' || unrenewed.length === 0) return recipe;
  const causes = causesOf(recipe, unrenewed);
  const mark = (call: RecordedCall): RecordedCall => ({
    ...call,
    staleBecause: call.staleBecause ?? causes.get(call) ?? null,
  });
  const moves = work.moves.map(
    (move): Move =>
      Array.isArray(move)
        ? move.map((step) => ({ ...step, calls: step.calls.map(mark) }))
        : mark(move),
  );
  return { ...recipe, recording: { ...recording, work: { ...work, moves } } };
}

/** A list of prices may stay and meet new rows. An earlier mission's result makes whatever it meets old. */
function causesOf(recipe: Recipe, unrenewed: string[]): Map<RecordedCall, string> {
  const { recording, inputs, folder } = recipe;
  const isResult = (path: string): boolean => isWithin(path, parentOf(folder));
  const fresh = new Set<string>();
  /** By recorded path, the input that it comes from. */
  const origins = new Map<string, string>();
  for (const [index, { path }] of recording.inputs.entries()) {
    if (unrenewed.includes(path)) origins.set(path, inputs[index]?.path ?? path);
    else fresh.add(path);
  }
  const causes = new Map<RecordedCall, string>();
  for (const call of callsOf(recording.work)) {
    const old = call.reads.flatMap((path) => (isDocument(path) ? [] : (origins.get(path) ?? [])));
    const isFresh = call.reads.some((path) => fresh.has(path)) || hasNewValue(call, recipe);
    const origin = old.find(isResult) ?? (isFresh ? undefined : old[0]);
    if (origin) causes.set(call, `It is built on ${nameOf(origin)}, which is as last time.`);
    for (const path of call.writes) {
      if (origin) origins.set(path, origin);
      else origins.delete(path);
      if (isFresh) fresh.add(path);
    }
  }
  return causes;
}

function hasNewValue(call: RecordedCall, { recording, values }: Recipe): boolean {
  const source = sourceOf(call);
  const sites = source ? findSites(source.text, source.language, tablesOf(recording.inputs)) : [];
  return sites.some((site) => (values[idOf(site)] ?? site.value) !== site.value);
}
