// Records a mission of the built-in brain as the queries that it worked from.

import { splitReference } from '../../brains/recorded/binding';
import { FILE_KEYS, queriesOf, usesOf } from '../../brains/recorded/built-in';
import type { Input, Work } from '../../brains/recorded/recipe';
import { describeQuery } from '../../brains/simulated/query/wording';
import { type Assignment, assignmentOf } from '../../brains/simulated/steps/assignment';
import { recall } from '../../brains/simulated/tables/memory';
import { understand } from '../../brains/simulated/tables/understand';
import { Refusal } from '../../core/errors';
import { stepProgress } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { isEssential } from '../../core/mission/steering';
import type { Step } from '../../core/schemas/plan';
import type { Draft } from './draft';
import { orNull, type Tables } from './tables';

/** Null for a mission that has neither the built-in brain's plan nor its answer about a table. */
export async function recordBuiltIn(state: MissionState, tables: Tables): Promise<Draft | null> {
  if (state.brain.id !== 'simulated') return null;
  const steps = stepsOf(state);
  const assignments = steps.map(assignmentOrNull);
  if (assignments.includes(null)) return null;
  const [source] = assignments.flatMap((each) => (each && 'source' in each ? each.source : []));
  const asked = recall([{ ...state, undone: false }]);
  const reference =
    source ?? (asked?.question && asked.path + (asked.sheet === null ? '' : `#${asked.sheet}`));
  if (!reference) return null;

  const reads = [...state.calls.values()].flatMap(({ result }) => result?.reads ?? []);
  const { path } = splitReference(reference, (each) => reads.some((read) => read.path === each));
  const version = {
    reference,
    path,
    hash: reads.findLast((read) => read.path === path)?.hash ?? '',
  };
  const table = await tables.survey(version);
  const input: Input = { ...version, table };
  let work: Work = { kind: 'plan', steps };
  if (!source) {
    // An answer's own wording of its query reads back as that query.
    const question = asked?.question ?? '';
    const { readings } = await tables.run(understand(question, table, null), version);
    const reading = readings.find(
      ({ query }) => describeQuery(query, table).toLowerCase() === question.toLowerCase(),
    );
    if (!reading)
      throw new Refusal(
        'The question behind this answer cannot be read back. Ask it again about the new file.',
      );
    work = { kind: 'query', query: reading.query };
  }
  return {
    inputs: [input],
    outputs: [...new Set(assignments.flatMap((each) => (each ? filesOf(each) : [])))],
    leftOut: [],
    uses: queriesOf(work).map((query) => ({ uses: usesOf(query, table), reads: [path] })),
    isFinding: () => false,
    work,
  };
}

/** Of the last plan that ran, without those that the person skipped and that it can do without. */
function stepsOf(state: MissionState): Step[] {
  const plan = [...state.plans.values()].findLast(({ status }) => status === 'approved');
  const steps = plan
    ? stepProgress(state, plan).flatMap(({ step, status }) =>
        status === 'done' || isEssential(plan.plan, step) ? step : [],
      )
    : [];
  const done = new Set(steps.map(({ id }) => id));
  return steps.map((step) => ({
    ...step,
    depends_on: step.depends_on.filter((id) => done.has(id)),
  }));
}

function assignmentOrNull(step: Step): Assignment | null {
  try {
    return assignmentOf(step);
  } catch (error) {
    return orNull(error);
  }
}

function filesOf(assignment: Assignment): string[] {
  return Object.entries(assignment).flatMap(([key, value]) =>
    FILE_KEYS.includes(key) ? String(value) : [],
  );
}
