// Which table a goal is about: the one named, else an attachment, else the conversation's last one
// if the goal fits it, else the one in the workspace that the goal fits.

import type { Task } from '../../../core/brain';
import { Refusal } from '../../../core/errors';
import { displayPath, extensionOf } from '../../../core/paths';

import type { ListedFile } from '../../../core/tool';
import type { ProfileData } from '../../../core/tool-data';
import { choose, dataOf } from '../calls';
import { interpret } from '../language/interpret';
import { cite, joinWords } from '../markdown';
import type { Query } from '../query/query';
import type { Job } from '../replay';
import { glob, isOwnResult, lookUp, missing } from '../workspace';
import { type Earlier, recall } from './memory';
import {
  findFullName,
  findStem,
  findStrayName,
  isHinted,
  TABLE_PATTERN,
  takeSheet,
} from './mentions';
import { describeTable, referenceOf } from './source';
import { type Attempt, understand } from './understand';

/** Each is read whole, so a search of more would keep the person waiting. */
const MAX_SEARCHED_TABLES = 20;

/** Looking for rare values costs a query for each table, so only the closest few get one. */
const MAX_PROBED_TABLES = 3;

/** A goal that leans on the one before it is about no other table. */
const LEANING =
  /^(now|and|but|only|just|also|by|exclude|without|what about|how about|sort(ed)? by)\b|\b(that|those|them|it|instead)[.?!]?$/i;

export interface Choice {
  /** The best fit, which may still not be understood. Null when there is no table at all. */
  attempt: Attempt | null;
  /** The person named or attached it. */
  isGiven: boolean;
  remarks: string[];
}

export function* chooseTable(goal: string, task: Task): Job<Choice> {
  const files = (yield* glob(TABLE_PATTERN)).entries.filter(({ kind }) => kind === 'file');
  const earlier = recall(task.history);
  const named = findFullName(goal, files);
  yield* refuseStrayName(named?.rest ?? goal, named !== null);
  if (named) {
    const known = named.paths.filter(
      (path) => task.attachments.includes(path) || path === earlier?.path,
    );
    const path = yield* choose(
      'Which file do you mean?',
      known.length > 0 ? known : named.paths,
      displayPath,
    );
    return {
      attempt: yield* tryTable(named.rest, yield* describeTable(path), null),
      isGiven: true,
      remarks: [],
    };
  }
  return yield* inferTable(goal, task, files, earlier);
}

/** A name without its extension may also be a value: "in Sales" beside sales.csv. */
function* inferTable(
  goal: string,
  { attachments }: Task,
  files: ListedFile[],
  earlier: Earlier | null,
): Job<Choice> {
  const attached = yield* search(
    goal,
    attachments.filter((path) => files.some((file) => file.path === path)),
    true,
  );
  if (attached && isUnderstood(attached)) return { attempt: attached, isGiven: true, remarks: [] };
  const stem = findStem(goal, files);
  const byStem = stem && (yield* search(stem.rest, stem.paths, true));
  if (attachments.length > 0 || (byStem && isUnderstood(byStem))) {
    const attempt = byStem ?? attached;
    return { attempt, isGiven: attempt !== null, remarks: [] };
  }
  const isStillThere = earlier && files.some(({ path }) => path === earlier.path);
  const followed = isStillThere ? yield* followUp(goal, earlier) : null;
  if (followed && (isUnderstood(followed) || LEANING.test(goal))) {
    return { attempt: followed, isGiven: LEANING.test(goal), remarks: [] };
  }
  const found = yield* searchWorkspace(goal, files, followed);
  const fits = found.attempt && isUnderstood(found.attempt);
  return byStem && !fits ? { attempt: byStem, isGiven: true, remarks: [] } : found;
}

function* refuseStrayName(goal: string, hasTable: boolean): Job<void> {
  const stray = findStrayName(goal);
  if (!stray) return;
  if ((yield* lookUp(stray)).length === 0) throw missing(stray);
  throw new Refusal(
    hasTable
      ? `I work on one table at a time, and this goal also names ${cite(stray)}. Combining tables needs a model.`
      : `I cannot read ${cite(stray)} as a table. I read CSV, TSV, JSON and Excel files.`,
  );
}

function isUnderstood({ readings }: Attempt): boolean {
  return readings.length > 0;
}

function* followUp(goal: string, { path, sheet, question }: Earlier): Job<Attempt | null> {
  const [result] = yield [
    { name: 'describe_table', args: { path: sheet ? `${path}#${sheet}` : path } },
  ];
  if (result?.status !== 'ok') return null;
  const table = dataOf<ProfileData>(result);
  const query = question ? interpret(question, table, null).readings[0]?.query : null;
  if (question && !query && LEANING.test(goal)) {
    throw new Refusal('The earlier question no longer fits its table. State the whole goal again.');
  }
  return yield* tryTable(goal, table, query ?? null);
}

function* searchWorkspace(
  goal: string,
  files: ListedFile[],
  followed: Attempt | null,
): Job<Choice> {
  const tables = files.filter(({ path }) => !isOwnResult(path) && extensionOf(path) !== 'txt');
  const hinted = tables.filter((file) => isHinted(goal, file)).map(({ path }) => path);
  const byHint = yield* search(goal, hinted.slice(0, MAX_SEARCHED_TABLES), false);
  const paths = tables.slice(0, MAX_SEARCHED_TABLES).map(({ path }) => path);
  const found =
    byHint && isUnderstood(byHint) ? byHint : yield* search(goal, paths, tables.length === 1);
  const remarks =
    tables.length > 1 ? ['You named no file, so I used the one that fits the goal.'] : [];
  if (tables.length > paths.length && found !== byHint) {
    remarks.push(`I looked at only the first ${paths.length} of your ${tables.length} tables.`);
  }
  if (found && isUnderstood(found)) return { attempt: found, isGiven: false, remarks };
  const [attempt = null] = [followed, byHint, found]
    .filter((each) => each !== null)
    .toSorted(byCloseness);
  return { attempt, isGiven: false, remarks: remarks.slice(1) };
}

function byCloseness(left: Attempt, right: Attempt): number {
  const distance = ({ unknown }: Attempt): number =>
    unknown.join(' ').split(' ').filter(Boolean).length;
  return distance(left) - distance(right);
}

/** A file that is no table is passed over, unless the person meant it and nothing else fits. */
function* search(goal: string, paths: string[], isMeant: boolean): Job<Attempt | null> {
  if (paths.length === 0) return null;
  const results = yield paths.map((path) => ({ name: 'describe_table', args: { path } }));
  const readable = results.filter(({ status }) => status === 'ok');
  const tables = (readable.length === 0 && isMeant ? results : readable).map(dataOf<ProfileData>);
  const closest = tables
    .map((table) => ({ ...interpret(goal, table, null), table }))
    .toSorted((left, right) => byCloseness(left, right) || left.cost - right.cost);
  const attempts: Attempt[] = [];
  for (const [index, each] of closest.entries()) {
    const isWorthIt =
      isUnderstood(each) || (index < MAX_PROBED_TABLES && !attempts.some(isUnderstood));
    attempts.push(isWorthIt ? yield* tryTable(goal, each.table, null) : each);
  }
  return yield* pick(attempts, 'Several tables fit. Which do you mean?');
}

function* pick(attempts: Attempt[], question: string): Job<Attempt | null> {
  const fitting = attempts.filter(isUnderstood);
  const least = Math.min(...fitting.map(({ cost }) => cost));
  const best = fitting.filter(({ cost }) => cost === least);
  if (best.length === 0) return attempts.toSorted(byCloseness)[0] ?? null;
  return yield* choose(question, best, ({ table }) => displayPath(referenceOf(table)));
}

/** Uses the sheet that the goal names, else this one, else another that the goal fits. */
function* tryTable(goal: string, table: ProfileData, earlier: Query | null): Job<Attempt> {
  const named = takeSheet(goal, table.sheets);
  if (named) {
    const sheet =
      named.sheet === table.sheet ? table : yield* describeTable(`${table.path}#${named.sheet}`);
    return yield* understand(named.rest, sheet, earlier && sheet === table ? earlier : null);
  }
  const wanted =
    table.sheets.length > 0 && /(?:; #|\b(?:sheet|tab) )["“]?([^\s"”,;]+)/i.exec(goal)?.[1];
  const attempt = yield* understand(goal, table, earlier);
  if (isUnderstood(attempt)) return attempt;
  if (wanted) {
    throw new Refusal(
      `${cite(displayPath(table.path))} has no sheet ${cite(wanted)}. Its sheets are ${joinWords(table.sheets.map(cite))}.`,
    );
  }
  const others = table.sheets
    .filter((sheet) => sheet !== table.sheet)
    .slice(0, MAX_SEARCHED_TABLES);
  const results = yield others.map((sheet) => ({
    name: 'describe_table',
    args: { path: `${table.path}#${sheet}` },
  }));
  const attempts = results
    .filter(({ status }) => status === 'ok')
    .map(dataOf<ProfileData>)
    .map((sheet) => ({ ...interpret(goal, sheet, null), table: sheet }));
  return (yield* pick([attempt, ...attempts], 'Several sheets fit. Which do you mean?')) ?? attempt;
}
