// All that can be known to be wrong with a run before it starts.

import { Binding } from '../../brains/recorded/binding';
import { bindQuery, queriesOf } from '../../brains/recorded/built-in';
import { bindCall, sourceOf } from '../../brains/recorded/calls';
import { nameInputs } from '../../brains/recorded/documents';
import { Labels } from '../../brains/recorded/labels';
import { callsOf, type Input, isCode, type Recipe } from '../../brains/recorded/recipe';
import { joinWords } from '../../brains/simulated/markdown';
import { describeFilters } from '../../brains/simulated/query/wording';
import { measureCoverage } from '../../brains/simulated/tables/answer';
import { extensionOf } from '../../core/paths';
import type { RerunForm } from '../../core/requests/reruns';
import { compareColumns } from './columns';
import { findMisses } from './filters';
import type { Tables } from './tables';

export type Findings = Pick<RerunForm, 'problems' | 'misses' | 'cautions'>;

/** SQL whose result depends on which columns a table has, or on their order. */
const POSITIONAL_SQL =
  /#\d|\b(natural|unpivot|columns ?\()|\bselect\s+(\w+\.)?\*[\s\S]*\b(union|intersect|except|(group|order) by \d)|\bdistinct\s+\*/i;

/** `last` is what the mission that is repeated worked from. May refuse a value that the code cannot hold. */
export async function checkRecipe(recipe: Recipe, last: Recipe, tables: Tables): Promise<Findings> {
  const { recording, inputs, values } = recipe;
  const compared = recording.inputs.map((was, index) =>
    compareInput(was, inputs[index] ?? was, recipe),
  );
  const problems = compared.flatMap((each) => each.problems);
  const same = inputs.filter((input, index) => isSameData(input, last.inputs[index]));
  const found = recording.parameters.filter(
    ({ id, value, isFinding }) => isFinding && values[id] === value,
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
  const misses = await findMisses(recipe, tables);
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

export function isSameData(one: Input, other: Input | undefined): boolean {
  return one.hash === other?.hash && one.table?.sheet === other.table?.sheet;
}

function compareInput(
  was: Input,
  now: Input,
  { recording, inputs }: Recipe,
): Omit<Findings, 'misses'> {
  const calls = callsOf(recording.work);
  const [name, earlier] = [nameInputs([now]), nameInputs([was])];
  const isReadByCode = calls.some((call) => isCode(call) && call.reads.includes(was.path));
  const refuse = (problem: string): Omit<Findings, 'misses'> => ({
    problems: [problem],
    cautions: [],
  });
  if (isReadByCode) {
    if (extensionOf(was.path) !== extensionOf(now.path))
      return refuse(
        `The recorded code reads a .${extensionOf(was.path)} file, which ${name} is not.`,
      );
    if (was.reference === was.path && now.reference !== now.path)
      return refuse(
        `The recorded code picks its own sheet. Choose the file of ${name} without one.`,
      );
    if (
      recording.inputs.some(
        ({ path }, index) => path === was.path && inputs[index]?.path !== now.path,
      )
    )
      return refuse(
        `The recorded code reads ${earlier} whole, so its sheets must all come from one file.`,
      );
  }
  if (!was.table || !now.table) return { problems: [], cautions: [] };
  if (now.table.rowCount === 0) return refuse(`${name} has no rows.`);
  const sources = calls.flatMap((call) => sourceOf(call)?.text ?? []);
  const work = [...sources, recording.work.kind === 'calls' ? '' : JSON.stringify(recording.work)]
    .join('\n')
    .toLowerCase();
  const { faults, added } = compareColumns(was.table, now.table, {
    isPositional: calls.some(isCode) || sources.some((sql) => POSITIONAL_SQL.test(sql)),
    isUsed: (column) => work.includes(column.toLowerCase()),
  });
  if (faults.length > 0)
    return refuse(`The columns of ${name} differ from those of ${earlier}: ${faults.join('; ')}.`);
  // The table tools leave out total rows and read odd forms. Code that reads the bytes does not.
  const shapeOf = (note: string): string => note.replace(/[\d"].*/s, '');
  const known = new Set(was.table.notes.map(shapeOf));
  const oddities = isReadByCode ? now.table.notes.filter((note) => !known.has(shapeOf(note))) : [];
  return {
    problems: [],
    cautions: [
      ...added.map((columns) => `New in ${name}, and not analyzed: ${columns}.`),
      ...(oddities.length > 0
        ? [
            `Check this: code reads ${name} as it is, and it is laid out differently. Read as a table: ${joinWords(oddities)}`,
          ]
        : []),
    ],
  };
}
