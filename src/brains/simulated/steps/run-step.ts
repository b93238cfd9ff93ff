import type { Task } from '../../../core/brain';
import type { Step } from '../../../core/schemas/plan';
import type { StepReport } from '../../../core/tool-data';
import { cite } from '../markdown';
import type { Job } from '../replay';
import { answerQuery } from '../tables/answer';
import { describeTable } from '../tables/source';
import { assignmentOf } from './assignment';
import { chartQuery, writeSection } from './chart';
import { checkColumns, relateColumns, summarizeNumbers } from './profile';
import { writeReport } from './report';

/** The paragraphs that stand for a skipped step, at the places from which a report takes that step's own. */
function gapFor(title: string, isFirst: boolean, isProfile: boolean): string[] {
  const skipped = `${cite(title)} was skipped, so`;
  if (!isFirst) return [...(isProfile ? [] : ['']), `${skipped} that part is missing.`];
  const lead = `${skipped} the report does not say which rows it covers.`;
  return isProfile ? [lead, '', 'The columns were not checked.'] : [lead];
}

function withGaps(inputs: StepReport[], isProfile: boolean): StepReport[] {
  return inputs.map((input, index) =>
    input.status === 'waived'
      ? { ...input, output: gapFor(input.title, index === 0, isProfile).join('\n\n') }
      : input,
  );
}

/** A step's output is Markdown whose first line is its finding. */
export function* runStep(step: Step, task: Task): Job {
  const assignment = assignmentOf(step);
  if (assignment.job === 'write')
    return yield* writeReport(assignment, withGaps(task.inputs, assignment.isProfile));
  const table = yield* describeTable(assignment.source);
  switch (assignment.job) {
    case 'answer':
      return yield* answerQuery(assignment.query, table, assignment.saveAs);
    case 'chart':
      return yield* chartQuery(assignment, table);
    case 'section':
      return yield* writeSection(assignment, table);
    case 'overview':
      return yield* checkColumns(assignment, table);
    case 'numbers':
      return yield* summarizeNumbers(assignment, table);
    case 'relation':
      return yield* relateColumns(assignment, table);
  }
}
