import { nameOf } from '../../core/paths';
import { isDocument } from './binding';
import { callsOf, type Move, type Recipe, type RecordedCall } from './recipe';

/** Marks what is built on an earlier mission's result that this run has not replaced. */
export function withUnrenewedMarked(recipe: Recipe): Recipe {
  const { recording, unrenewed = [] } = recipe;
  const { work } = recording;
  if (work.kind !== 'calls' || unrenewed.length === 0) return recipe;
  const causes = new Map(
    unrenewed.map((path) => [
      path,
      `It is built on ${nameOf(path)}, which an earlier mission made from the earlier data.`,
    ]),
  );
  const causeOf = ({ reads }: RecordedCall): string | null =>
    reads.map((path) => (isDocument(path) ? undefined : causes.get(path))).find(Boolean) ?? null;
  for (const call of callsOf(work)) {
    const cause = causeOf(call);
    if (cause) for (const path of call.writes) causes.set(path, cause);
  }
  const mark = (call: RecordedCall): RecordedCall => ({
    ...call,
    staleBecause: call.staleBecause ?? causeOf(call),
  });
  const moves = work.moves.map(
    (move): Move =>
      Array.isArray(move)
        ? move.map((step) => ({ ...step, calls: step.calls.map(mark) }))
        : mark(move),
  );
  return { ...recipe, recording: { ...recording, work: { ...work, moves } } };
}
