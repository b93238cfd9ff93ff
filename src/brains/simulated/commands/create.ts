import { displayPath, resolvePath } from '../../../core/paths';
import { call } from '../calls';
import { cite, linkToFile } from '../markdown';
import { type Job, Reply } from '../replay';
import { escapeGlob, glob, missing, unquote } from '../workspace';
import { matchCommand } from './command';
import { locateFolder } from './selection';

const FOLDER = [
  /^(?:make|create|add|new)(?: an?)?(?: new)? (?:folder|directory) (?:called |named )?(?<name>["“].+["”]|.+?)(?: (?:in|inside|under) (?<where>.+))?$/i,
  /^(?:make|create)(?: an?)?(?: new)? (?<name>\S+|["“].+["”]) (?:folder|directory)(?: (?:in|inside|under) (?<where>.+))?$/i,
  /^mkdir (?<name>.+)$/i,
];

const NAME = /(?<name>"[^"\n]+"|“[^”\n]+”|\S+\.[a-z]\w{0,6})/.source;
const WHERE = /(?: (?:in|inside) (?<where>\S+|the \S+ folder))?/.source;

const FILE = [
  new RegExp(
    `^(?:create|make|write|touch|new)(?: an?)?(?: new| empty)?(?: text)?(?: file)?(?: called| named| to)? ${NAME}${WHERE}(?:\\.?|(?:,? (?:with(?: the)? (?:text|contents?)|with|containing(?: the text)?|saying|that says):?|:)\\s+(?<content>.+))$`,
    'is',
  ),
  new RegExp(
    `^(?:write|save|put) (?:the text )?(?<content>"[^"]*"|“[^”]*”|'[^']*'|\\S+(?<!\\b(?:it|that|this|them|report|results?|\\S+\\.\\w+))) (?:to|into|in) (?:a file |the file )?(?:called |named )?${NAME}${WHERE}\\.?$`,
    'is',
  ),
];

/** An unquoted name with one of these words is more likely a second instruction. */
export function checkNewName(typed: string): string {
  const name = unquote(typed);
  if (name === typed && /,| (and|then|with|for|if|but|unless|except|by|where) /i.test(name)) {
    throw new Reply(
      `I did nothing, since ${cite(name)} may be more than a name. Give me one instruction at a time, or put the name in quotation marks.`,
    );
  }
  return name;
}

function* placeOf(name: string, where: string | undefined): Job {
  const folder = where && (yield* locateFolder(where));
  if (where && !folder) throw missing(where);
  return resolvePath(folder ? `${folder}/${name}` : name);
}

function* exists(path: string): Job<boolean> {
  return (yield* glob(escapeGlob(path))).entries.some((entry) => entry.path === path);
}

export function* create(goal: string): Job<string | null> {
  const folder = matchCommand(goal, ...FOLDER);
  if (folder?.name && !/^(a|new)$/i.test(folder.name)) {
    const path = yield* placeOf(checkNewName(folder.name), folder.where);
    const link = linkToFile(path, displayPath(path));
    if (yield* exists(path)) return `${link} already exists.`;
    yield* call('make_dir', { path });
    return `Made the folder ${link}.`;
  }
  const file = FILE.map((pattern) => pattern.exec(goal)?.groups).find(Boolean);
  if (!file?.name) return null;
  const typed = file.content ?? '';
  const content = /^```\w*\n(.*)```$/s.exec(typed)?.[1] ?? unquote(typed);
  // "with a summary of…" describes the content instead of giving it.
  const isDescribed =
    content === typed &&
    / with (?!the text|(the )?contents?\b)/i.test(goal.slice(0, -typed.length)) &&
    /\s/.test(typed);
  if (isDescribed) {
    throw new Reply(
      `I wrote nothing. To write ${cite(typed)} word for word, put it in quotation marks. Composing text needs a model.`,
    );
  }
  const path = yield* placeOf(unquote(file.name), file.where);
  const isTaken = yield* exists(path);
  if (isTaken && content === '')
    return `${linkToFile(path)} already exists, so I left it as it is.`;
  yield* call('write_file', { path, content });
  return `${isTaken ? 'Replaced the text of' : 'Created'} ${linkToFile(path)}.`;
}
