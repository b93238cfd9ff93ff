// Whether the recorded calls can work from a new file.

import { sourceOf } from '../../brains/recorded/calls';
import { nameInputs } from '../../brains/recorded/documents';
import { callsOf, type Input, isCode, type Recipe } from '../../brains/recorded/recipe';
import { extensionOf } from '../../core/paths';
import type { RerunForm } from '../../core/requests/reruns';
import { compareColumns } from './columns';

type Verdict = Pick<RerunForm, 'problems' | 'cautions'>;

/** SQL whose result depends on which columns a table has, or on their order. */
const POSITIONAL_SQL =
  /#\d|\b(natural|unpivot|columns ?\()|\bselect\s+(\w+\.)?\*[\s\S]*\b(union|intersect|except|(group|order) by \d)|\bdistinct\s+\*/i;

export function compareInput(was: Input, now: Input, { recording, inputs }: Recipe): Verdict {
  const calls = callsOf(recording.work);
  const [name, earlier] = [nameInputs([now]), nameInputs([was])];
  const isReadByCode = calls.some((call) => isCode(call) && call.reads.includes(was.path));
  const refuse = (problem: string): Verdict => ({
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
            `Check this: code reads ${name} as it is, and it is laid out differently. Read as a table: ${oddities.join(' ')}`,
          ]
        : []),
    ],
  };
}
