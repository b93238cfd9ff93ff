// The orchestrator's job for a goal about a table: read it, then answer it or plan its deliverable.

import type { Task } from '../../../core/brain';
import { displayPath, nameOf } from '../../../core/paths';
import type { PlanData } from '../../../core/tool-data';
import { countOf } from '../../../core/wording';
import { call, choose } from '../calls';
import { needsModel } from '../help';
import type { Reading } from '../language/interpret';
import { takeTarget } from '../language/target';
import { bullets, cite, escapeText, paragraphs } from '../markdown';
import { ALL_ROWS, isSame, unique } from '../query/query';
import { describeQuery } from '../query/wording';
import { type Job, Reply } from '../replay';
import { concludePlan, planFor } from '../steps/plan';
import { answerQuery, explainNoMatch, measureCoverage, noteAbsentValues } from './answer';
import { chooseTable } from './choose-table';
import { citeSource, linkToEdit, stateReading } from './memory';
import { findFullName } from './mentions';
import type { Request } from './request';
import { explainUnclear, isAboutTable, listColumns, stateProblem } from './unclear';
import { type Attempt, understand } from './understand';

export function* answerTableGoal(goal: string, task: Task): Job {
  const { rest, target } = takeTarget(goal.replace(/\s+/g, ' '));
  const { attempt, isGiven, remarks } = yield* chooseTable(rest, task);
  if (!attempt) return needsModel(false);
  if (attempt.readings.length === 0) {
    return isAboutTable(goal, attempt, isGiven)
      ? explainUnclear(attempt, remarks)
      : needsModel(true);
  }
  if (!isGiven && attempt.phrases.length === 0) return needsModel(true);
  let request: Request = {
    reading: yield* chooseReading(attempt),
    table: attempt.table,
    target,
    remarks,
  };
  for (;;) {
    if (!hasDeliverable(request)) return finish(yield* answerDirectly(request), request);
    const { query } = request.reading;
    if ((yield* measureCoverage(query, request.table)).matching === 0) {
      return finish(paragraphs(explainNoMatch(query, request.table), 'I wrote no file.'), request);
    }
    const outcome = yield* call<PlanData>('submit_plan', yield* planFor(request, task.folder));
    if (outcome.outcome === 'ran') return finish(concludePlan(outcome.steps), request);
    request = yield* revise(request, outcome.feedback);
  }
}

function* chooseReading({ readings, table }: Attempt): Job<Reading> {
  const sentences = readings.map(({ query }) => describeQuery(query, table));
  const namesIn = (sentence: string): string[] =>
    [...sentence.matchAll(/“(.*?)”/g)].map(([, name = '']) => name);
  const own = sentences.map((sentence) =>
    namesIn(sentence).filter((name) => !sentences.every((other) => namesIn(other).includes(name))),
  );
  const isOneColumn = own.every((names) => names.length === 1) && unique(own).length === own.length;
  const labels = isOneColumn ? own.flat() : sentences;
  const question = isOneColumn ? 'Which column do you mean?' : 'Which of these do you mean?';
  return yield* choose(question, readings, (reading) => labels[readings.indexOf(reading)] ?? '');
}

function hasDeliverable({ reading, target }: Request): boolean {
  const { job, chart, wantsReport, saving } = reading;
  return job === 'profile' || chart !== null || wantsReport || saving !== null || target !== null;
}

function* answerDirectly({ reading, table }: Request): Job {
  if (reading.job === 'query') return yield* answerQuery(reading.query, table, null);
  return paragraphs(
    `The table has **${countOf(table.rowCount, 'row')}** and **${countOf(table.columns.length, 'column')}**.`,
    `Source: ${citeSource(table)}.`,
    listColumns(table),
    bullets(table.notes.map(escapeText)),
  );
}

/** Adds what only the orchestrator knows: its defaults, and the link that a follow-up builds on. */
function finish(answer: string, { reading, table, remarks }: Request): string {
  if (reading.job !== 'query') return paragraphs(answer, remarks.join(' '));
  const { query, assumptions } = reading;
  const stated = stateReading(query, table);
  const said = [
    stated,
    ...assumptions,
    ...noteAbsentValues(query, table),
    ...remarks,
    linkToEdit(query, table),
  ];
  return answer.replace(stated, () => said.join(' '));
}

const NO_CHART = /\b(?:no|without|drop|remove|skip) (?:the |a )?charts?\b/i;

function* revise(request: Request, feedback: string): Job<Request> {
  const { reading, table } = request;
  const { rest, target } = takeTarget(feedback.replace(NO_CHART, ' ; ').replace(/\s+/g, ' '));
  const file = {
    path: table.path,
    name: nameOf(table.path),
    kind: 'file' as const,
    size: 0,
  };
  const words = findFullName(rest, [file])?.rest ?? rest;
  const attempt = yield* understand(
    `now ${words}`,
    table,
    reading.job === 'query' ? reading.query : null,
  );
  const refuse = (reason: string): Reply =>
    new Reply(
      paragraphs(
        `I could not apply ${cite(feedback)} to the plan for ${escapeText(displayPath(table.path))}. ${reason}`,
        'State the whole goal again, with the change in it.',
      ),
    );
  if (attempt.readings.length === 0) throw refuse(stateProblem(attempt));
  const fresh = yield* chooseReading(attempt);
  const isStillProfile = reading.job === 'profile' && fresh.query.measures.length === 0;
  if (isStillProfile && !isSame(fresh.query, ALL_ROWS))
    throw refuse('An analysis covers a whole table. I ran nothing.');
  const revised: Reading = {
    ...fresh,
    job: isStillProfile ? 'profile' : fresh.job,
    chart: NO_CHART.test(feedback) ? null : (fresh.chart ?? reading.chart),
    wantsReport: fresh.wantsReport || reading.wantsReport || reading.job === 'profile',
    saving: fresh.saving ?? reading.saving,
    assumptions: isSame(fresh.query.measures, reading.query.measures)
      ? reading.assumptions
      : fresh.assumptions,
  };
  if (isStillProfile && !target) throw refuse('An analysis has fixed parts. I ran nothing.');
  return { ...request, reading: revised, table: attempt.table, target: target ?? request.target };
}
