// All that can be known to be wrong with a run before it starts.

import { Binding } from '../../brains/recorded/binding';
import { bindQuery, queriesOf } from '../../brains/recorded/built-in';
import { bindCall, sourceOf, textsOf } from '../../brains/recorded/calls';
import { nameInputs } from '../../brains/recorded/documents';
import { Labels } from '../../brains/recorded/labels';
import { callsOf, type Input, type Recipe } from '../../brains/recorded/recipe';
import { describeFilters } from '../../brains/simulated/query/wording';
import { measureCoverage } from '../../brains/simulated/tables/answer';
import { nameOf } from '../../core/paths';
import type { RerunForm } from '../../core/requests/reruns';
import { compareInput } from './compare-input';
import { findIdleExclusions, findMisses } from './filters';
import { outgrownDates, proposeValue } from './moving-dates';
import type { Tables } from './tables';

export type Findings = Pick<RerunForm, 'problems' | 'misses' | 'cautions'>;

/** More names of months than this are a list of them, not a label. */
const MAX_STRAY_MONTHS = 2;

/** `last` is what the mission that is repeated worked from. May refuse a value that the code cannot hold. */
export async function checkRecipe(recipe: Recipe, last: Recipe, tables: Tables): Promise<Findings> {
  const { recording, inputs, values } = recipe;
  const compared: Pick<Findings, 'problems' | 'cautions'>[] = [];
  for (const [index, was] of recording.inputs.entries())
    compared.push(await compareInput(was, inputs[index] ?? was, recipe, tables));
  const problems = compared.flatMap((each) => each.problems);
  const same = inputs.filter((input, index) => isSameData(input, last.inputs[index]));
  const found = recording.parameters.filter(
    ({ id, kind, value, isFinding }) => isFinding && (kind === 'date' || values[id] === value),
  );
  const cautions = [
    ...(same.length > 0
      ? [`${nameInputs(same)} ${same.length > 1 ? 'hold' : 'holds'} the same data as last time.`]
      : []),
    ...compared.flatMap((each) => each.cautions),
    ...found.map(
      ({ value }) =>
        `The model chose “${value}” for the earlier data, and might choose otherwise now.`,
    ),
    ...recording.leftOut,
  ];
  if (problems.length > 0) return { problems, misses: [], cautions };

  const binding = new Binding(recipe);
  const context = { binding, labels: new Labels(binding), freshResultOf: () => undefined };
  for (const call of callsOf(recording.work).filter(sourceOf)) bindCall(call, context);
  cautions.push(...strayMonths(binding, context.labels));
  const misses = [...(await findMisses(recipe, tables)), ...leftBehind(recipe, last)];
  cautions.push(...(await findIdleExclusions(recipe, tables)));
  for (const { label, value } of misses.length > 0 ? [] : outgrownDates(recipe, last))
    cautions.push(`“${label}: ${value}” is as last time, so it leaves out the newest rows.`);
  const [[recorded], [input]] = [queriesOf(recording.work), inputs];
  if (recorded && input?.table) {
    const query = bindQuery(recorded, binding);
    const { matching } = await tables.run(measureCoverage(query, input.table), input);
    const none = `No rows of ${nameInputs([input])} meet all of the conditions: ${describeFilters(query.filters, input.table)}.`;
    if (matching === 0 && misses.length === 0) misses.push(none);
    // No rows answer a question, but make no report.
    if (matching === 0 && recording.work.kind === 'plan')
      return { problems: misses, misses: [], cautions };
  }
  return { problems, misses, cautions };
}

/** A date whose rows cannot be counted, and that has stayed although the data has moved on. */
function leftBehind({ recording, inputs, values }: Recipe, last: Recipe): string[] {
  const counted = recording.filters.flatMap(({ tests }) => tests.map(({ parameter }) => parameter));
  return recording.parameters.flatMap((parameter) => {
    const { id, label, role } = parameter;
    const proposed = proposeValue(parameter, last, inputs);
    const isLeft =
      role !== 'not' &&
      !counted.includes(id) &&
      values[id] === last.values[id] &&
      proposed !== values[id];
    return isLeft
      ? `“${label}: ${values[id]}” is as last time, but the data has moved on. ${proposed} would be in its place.`
      : [];
  });
}

/** A label or a file's name that keeps a month's name, for want of one to put in its place. */
function strayMonths({ recipe: { recording } }: Binding, labels: Labels): string[] {
  const texts = [
    ...callsOf(recording.work).map((call) => textsOf(call).join('\n')),
    ...recording.outputs.map(nameOf),
  ];
  const named = texts
    .map((text) => new Set(labels.strayMonths(text)))
    .filter(({ size }) => size <= MAX_STRAY_MONTHS);
  return [...new Set(named.flatMap((months) => [...months]))].map(
    (month) =>
      `Check this: “${month}” stays as it was in a label or a file’s name, and may no longer be right.`,
  );
}

export function isSameData(one: Input, other: Input | undefined): boolean {
  if (!other || one.table?.sheet !== other.table?.sheet) return false;
  // A workbook changes with any of its sheets.
  const profileOf = ({ table }: Input): string => JSON.stringify([table?.rowCount, table?.columns]);
  const isSheet = one.reference !== one.path && one.reference === other.reference;
  return one.hash === other.hash || (isSheet && profileOf(one) === profileOf(other));
}
