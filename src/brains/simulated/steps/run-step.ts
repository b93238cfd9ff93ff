import type { Task } from '../../../core/brain';
import type { Step } from '../../../core/schemas/plan';
import type { Job } from '../replay';
import { answerQuery } from '../tables/answer';
import { describeTable } from '../tables/source';
import { assignmentOf } from './assignment';
import { chartQuery, writeSection } from './chart';
import { checkColumns, relateColumns, summarizeNumbers } from './profile';
import { writeReport } from './report';

/** A step's output is Markdown whose first line is its finding. */
export function* runStep(step: Step, task: Task): Job {
  const assignment = assignmentOf(step);
  if (assignment.job === 'write') return yield* writeReport(assignment, task.inputs);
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
