// Runs code that the person gives. It writes none of its own.

import type { Task } from '../../../core/brain';
import { Refusal } from '../../../core/errors';
import { extensionOf } from '../../../core/paths';
import type { CodeData, PageData } from '../../../core/tool-data';
import { attempt, call, choose, dataOf } from '../calls';
import { cite, codeBlock, linkToFile, paragraphs } from '../markdown';
import { type Job, Reply } from '../replay';
import { matchCommand } from './command';
import { locateOne } from './selection';

type Language = 'Python' | 'JavaScript';

/** More than a page holds, so that a script takes as few calls as it can. */
const MAX_SCRIPT_LINES = 10_000;

const LANGUAGE = /\b(?:(?<python>python3?|py)|javascript|js|node)\b/i;
const FENCED = /^(?<head>.*?)```(?:(?<tag>\w*)[ \t]*\r?\n)?(?<code>.*?)```(?<tail>.*)$/s;
const TICKED = /^(?<head>(?:run|execute|evaluate)[^`]*)`(?<code>[^`]+)`(?<tail>[^`]*)$/is;
const INLINE =
  /^(?<head>(?:(?:run|execute|evaluate) (?:this |the following |some )?(?:in )?|in )?(?:python3?|py|javascript|js)(?: code| script| snippet)?\s*[:,\n]|(?:run|execute) (?:python3?|javascript|js) |(?:run|execute)(?: this)?(?: code)?:)(?<code>.+)$/is;
const BARE =
  /^(?<head>(?:run|execute) )?(?<code>(?:print|console\.log)\(.*\);?)(?<tail> in \w+)?$/is;

/** All that may surround the code. Any other word asks for something besides running it. */
const AROUND_CODE =
  /\b(run|execute|evaluate|this|the|following|some|in|with|using|code|script|snippet|please|for me|and|show|me|tell|output|result|python3?|py|javascript|js|node)\b|[\s:,.]/gi;

export function* runCode(goal: string, task: Task): Job<string | null> {
  const given = [FENCED, TICKED, INLINE, BARE]
    .map((pattern) => pattern.exec(goal)?.groups)
    .find(Boolean);
  const { head = '', tag = '', code = '', tail = '' } = given ?? {};
  const script = matchCommand(
    goal,
    /^(?:run|execute|python3?|node) (?:the )?(?:python |javascript )?(?<name>[^:`(]+?)$/i,
  )?.name;
  const file = script ? yield* runScript(script, task) : null;
  if (file !== null || !given || `${head} ${tail}`.replace(AROUND_CODE, '') !== '') return file;
  if (tag && !LANGUAGE.test(tag))
    throw new Reply(`I run Python and JavaScript, but not ${cite(tag)}.`);
  const language = languageNamed(`${tag} ${head} ${tail}`) ?? guessLanguage(code);
  const chosen =
    language ??
    (yield* choose<Language>('Which language is this?', ['Python', 'JavaScript'], String));
  return yield* execute(
    chosen,
    code.replace(/^[ \t]*\r?\n|^ (?=\S)/, '').trimEnd(),
    `The ${chosen} code`,
  );
}

function languageNamed(words: string): Language | null {
  const match = LANGUAGE.exec(words);
  return match && (match.groups?.python ? 'Python' : 'JavaScript');
}

function guessLanguage(code: string): Language | null {
  if (/console\.|=>|\b(const|let|function|require)\b/.test(code)) return 'JavaScript';
  return /\bprint\(|^\s*(import|from|def) /m.test(code) ? 'Python' : null;
}

function* runScript(name: string, task: Task): Job<string | null> {
  const entry = yield* locateOne(name, task);
  if (!entry) return null;
  const { path } = entry;
  const language = languageNamed(extensionOf(path).replace(/^[cm]js$/, 'js'));
  if (!language) throw new Refusal(`I run .py and .js files, and ${linkToFile(path)} is neither.`);
  let code = '';
  for (let offset: number | null = 1, column = 1; offset !== null; ) {
    const page: PageData & { nextColumn?: number | null } = yield* call('read_file', {
      path,
      offset,
      column,
      limit: MAX_SCRIPT_LINES,
    });
    code += page.text;
    offset = page.nextOffset;
    column = page.nextColumn ?? 1;
  }
  return yield* execute(language, code, linkToFile(path));
}

function* execute(language: Language, code: string, subject: string): Job {
  const result = yield* attempt(language === 'Python' ? 'run_python' : 'run_js', { code });
  if (result.status === 'failed')
    throw new Refusal(paragraphs(`${subject} failed.`, codeBlock(result.text)));
  dataOf<CodeData>(result);
  return paragraphs(`${subject} ran.`, codeBlock(result.text));
}
