// The part of a goal that says where a result goes: "as a spreadsheet", "to totals.csv".

import { extensionOf } from '../../../core/paths';

export interface Target {
  /** As typed; null leaves the name to the mission. */
  name: string | null;
  folder: string | null;
  extension: string;
}

const FORMATS: [RegExp, string][] = [
  [/^(spreadsheet|workbook|excel.*|xlsx)$/i, 'xlsx'],
  [/^markdown$/i, 'md'],
  [/^word$/i, 'docx'],
];

const FORMAT =
  /\.?(?<format>spreadsheet|workbook|excel(?: (?:spreadsheet|workbook|sheet))?|xlsx|xls|csv|tsv|json|markdown|md|pdf|word|docx|png|svg|html|xml|parquet)(?: (?:file|format|table|document))?/
    .source;

/** A bare name holds no word that could begin another part of the goal. */
const WORD = /(?!(?:as|to|into|in|and|then|with|by|from|where|for|only|called|named)\s)[^\s"“”,]+/
  .source;
const QUOTED = /["“'](?<quoted>[^"“”]+?)["”']/.source;
const FILE = `(?<file>(?:${WORD} ){0,4}?${WORD}\\.[a-z]{2,7})`;
const NAME = `(?:${QUOTED}|${FILE}|(?<bare>${WORD}(?<![.!?])))`;
const FOLDER =
  /(?: (?:in|into|to) (?:the |my )?(?<folder>documents|downloads|home|~[^\s,]*[^\s,.]|\S+(?= folder))(?: folder)?)?/
    .source;
const END = /(?=[.!?,]*(?:\s|$))/.source;

const VERB = /\b(save[ds]?|export(ed)?|convert(ed)?|write|put|store|turn|download|output)\b/i;

const AS_FORMAT = new RegExp(
  `\\b(?:(?:as|to|into) (?:an? )?|in an? )(?:new )?${FORMAT}(?: (?:called|named|as) ${NAME})?${FOLDER}${END}`,
  'i',
);
const AS_FILE = new RegExp(
  `\\b(?:as|to|into|in an? file (?:called|named)) (?:a file (?:called|named) )?${NAME}${FOLDER}${END}`,
  'gi',
);

/** Gives the goal without that part. A verb stays behind as "save", for the grammar to see. */
export function takeTarget(goal: string): { rest: string; target: Target | null } {
  const verb = VERB.exec(goal);
  const named = [...goal.matchAll(AS_FILE)].findLast(({ index, groups }) => {
    const isDirect = /\bsaved? (it |that |this |them |the results? )?$/i.test(goal.slice(0, index));
    const isFile = extensionOf(groups?.quoted ?? groups?.file ?? '') !== '';
    const isName =
      isDirect && /^as/i.test(goal.slice(index)) && !/^(an?|the)$/i.test(groups?.bare ?? '');
    return verb && verb.index < index && (isFile || isName);
  });
  const match = AS_FORMAT.exec(goal) ?? named;
  if (!match) return { rest: goal, target: null };
  const { format = '', quoted, file, bare, folder = null } = match.groups ?? {};
  const name = quoted ?? file ?? bare ?? null;
  const spoken = FORMATS.find(([pattern]) => pattern.test(format))?.[1] ?? format.toLowerCase();
  const own = extensionOf(name ?? '');
  const extension = own || spoken || 'csv';
  const head = goal
    .slice(0, match.index)
    .replace(/\b(converted|put|store|turn|download|output|saves)\b/i, 'save');
  return {
    rest: `${head} save ${goal.slice(match.index + match[0].length)}`,
    target: { name: name && !own ? `${name}.${extension}` : name, folder, extension },
  };
}
