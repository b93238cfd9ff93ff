// The built-in brain's work is kept as its queries, not its calls. Its own jobs then run them, so
// each statement of SQL and each sentence is worked out from the new data.

import type { ParameterKind } from '../../core/requests/reruns';
import type { Step } from '../../core/schemas/plan';
import type { ProfileData } from '../../core/tool-data';
import { capitalize, escapeText } from '../simulated/markdown';
import { columnOf, isYear } from '../simulated/query/columns';
import type { Comparison, Condition, DatePart, Literal, Query } from '../simulated/query/query';
import { describeQuery, measureLabel } from '../simulated/query/wording';
import { type Assignment, assignmentOf, instructionsFor } from '../simulated/steps/assignment';
import type { Binding } from './binding';
import { idOf, isValid } from './parameters';
import type { Role, Use, Work } from './recipe';

const ROLES: Record<Comparison, Role> = { '<': 'before', '<=': 'to', '>': 'after', '>=': 'from' };

const KINDS: Record<DatePart, ParameterKind> = {
  year: 'year',
  quarter: 'quarter',
  month: 'month',
  week: 'date',
  day: 'date',
  hour: 'number',
  weekday: 'number',
  'calendar month': 'month number',
  'calendar quarter': 'quarter number',
};

/** The fields of an assignment that name a file to write. */
export const FILE_KEYS: readonly string[] = ['saveAs', 'data', 'image', 'points', 'path'];

type Visit = (use: Use) => string;

/** Gives the query with each of its values as `visit` returns it. */
function mapValues(query: Query, table: ProfileData, visit: Visit): Query {
  const thresholds = query.thresholds.map((threshold) => {
    const { measure, comparison, value } = threshold;
    const use = { subject: measureLabel(measure), role: ROLES[comparison], isExact: false };
    return { ...threshold, value: Number(visit({ ...use, kind: 'number', value: String(value) })) };
  });
  const filters = query.filters.map((filter) =>
    filter.map((each) => mapCondition(each, table, visit)),
  );
  return { ...query, filters, thresholds };
}

function mapCondition(condition: Condition, table: ProfileData, visit: Visit): Condition {
  const { field, test, negated } = condition;
  const { column, part } = field;
  const swap = (value: Literal, role: Role): Literal => {
    if (typeof value === 'boolean') return value;
    const whole = isYear(columnOf(table, column)) ? 'year' : 'number';
    const text = isValid('month', String(value)) ? 'month' : 'text';
    const kind = part ? KINDS[part] : typeof value === 'string' ? text : whole;
    const subject = part && kind === 'number' ? `${part} of ${column}` : column;
    const now = visit({
      kind,
      value: String(value),
      subject,
      role: negated ? 'not' : role,
      isExact: false,
    });
    return typeof value === 'number' ? Number(now) : now;
  };
  switch (test.kind) {
    case 'values':
      return {
        ...condition,
        test: { ...test, values: test.values.map((value) => swap(value, 'is')) },
      };
    case 'compare':
      return { ...condition, test: { ...test, value: swap(test.value, ROLES[test.comparison]) } };
    case 'between':
      return {
        ...condition,
        test: { ...test, low: swap(test.low, 'from'), high: swap(test.high, 'to') },
      };
    case 'text':
      return { ...condition, test: { ...test, text: String(swap(test.text, 'contains')) } };
    default:
      return condition;
  }
}

function queryOf(assignment: Assignment): Query | null {
  if ('query' in assignment) return assignment.query;
  if ('drawing' in assignment) return assignment.drawing.query;
  return 'scope' in assignment ? assignment.scope : null;
}

/** The first says which rows the whole work covers. */
export function queriesOf(work: Work): Query[] {
  if (work.kind === 'query') return [work.query];
  return work.kind === 'plan'
    ? work.steps.flatMap((step) => queryOf(assignmentOf(step)) ?? [])
    : [];
}

export function usesOf(query: Query, table: ProfileData): Use[] {
  const uses: Use[] = [];
  mapValues(query, table, (use) => {
    uses.push(use);
    return use.value;
  });
  return uses;
}

export function bindQuery(query: Query, { recipe }: Binding): Query {
  const table = recipe.recording.inputs[0]?.table;
  return table ? mapValues(query, table, (use) => recipe.values[idOf(use)] ?? use.value) : query;
}

export function bindStep(step: Step, binding: Binding): Step {
  const was = assignmentOf(step);
  const now: Record<string, unknown> = { ...was };
  for (const key of FILE_KEYS) if (typeof now[key] === 'string') now[key] = binding.place(now[key]);
  if ('source' in was) now.source = binding.table(was.source);
  if ('query' in was) now.query = bindQuery(was.query, binding);
  if ('scope' in was) now.scope = bindQuery(was.scope, binding);
  if ('drawing' in was)
    now.drawing = { ...was.drawing, query: bindQuery(was.drawing.query, binding) };
  // Its titles are made of column names and the file's name, never of values.
  const retitle = (title: string): string =>
    /^(Analysis of|Convert) /.test(title) ? binding.rename(title) : title;
  if (was.job === 'write') now.title = retitle(was.title);
  const assignment = now as Assignment;
  const query = was.job === 'answer' || was.job === 'section' ? queryOf(assignment) : null;
  const table = binding.recipe.inputs[0]?.table;
  const words =
    query && table
      ? escapeText(`${capitalize(describeQuery(query, table))}.`)
      : (step.instructions.split('\n\n')[0] ?? '');
  return {
    ...step,
    title: retitle(step.title),
    instructions: instructionsFor(words, assignment),
    produces: step.produces.map((path) => binding.place(path)),
  };
}
