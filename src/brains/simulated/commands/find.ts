import { displayPath, HOME } from '../../../core/paths';
import type { MatchesData } from '../../../core/tool-data';
import { countOf } from '../../../core/wording';
import { call } from '../calls';
import {
  bullets,
  cite,
  escapeText,
  grid,
  labelOfFolder,
  linkToFile,
  paragraphs,
} from '../markdown';
import type { Job } from '../replay';
import { chooseEntry, escapeGlob, glob, lookUp, unquote } from '../workspace';
import { matchCommand } from './command';
import { patternForKind } from './kinds';
import { listEntries, locateFolder } from './selection';

const MAX_SHOWN_MATCHES = 30;

const FIND =
  /(?:find|search for|look for|locate|list|show(?: me)?|where (?:is|are))(?: all| every| any)?(?: of)?(?: the| my)?/
    .source;
const WHERE = /(?: (?:in|under|inside) (?<where>[^"“”]+|["“].+["”]))?/.source;
const HOLDS =
  /(?:that |which )?(?:contains?|containing|mentions?|mentioning|with the (?:word|text|phrase))(?: the (?:word|text|phrase))?/
    .source;

const TEXT = [
  new RegExp(
    `^(?:${FIND}|which|what) (?<kind>\\S+ )?files?${WHERE} ${HOLDS} (?<text>.+?)${WHERE.replace('where', 'place')}$`,
    'i',
  ),
  /^(?:search|grep) (?:in |through )?(?!for )(?<where>.+?) for (?<text>.+)$/i,
  new RegExp(
    `^(?:search for|grep(?: for)?|(?:find|look for) (?:the )?(?:text|word|phrase)) (?:the (?:text|word|phrase) )?(?<text>.+?)${WHERE}$`,
    'i',
  ),
  new RegExp(`^(?:find|look for) (?<text>["“'].+?["”'])${WHERE}$`, 'i'),
];

const NAMED = [
  new RegExp(
    `^${FIND} (?:files?|folders?) (?:named|called|with) (?<name>.+?)(?: in (?:the|their|its) names?)?${WHERE}$`,
    'i',
  ),
  new RegExp(`^(?:${FIND}|how many) (?<kind>.+?)(?: are there| do i have| are)?${WHERE}$`, 'i'),
];

export function* find(goal: string): Job<string | null> {
  const byName = matchCommand(goal, ...NAMED);
  const pattern = byName?.kind && patternForKind(byName.kind);
  const text = !pattern && matchCommand(goal, ...TEXT);
  if (text) return yield* findText(text);
  if (!byName) return null;
  const { name, kind = '', where = '~' } = byName;
  const isFileName = /^(find|locate|where)/i.test(goal) && /^\S+\.\w+$|^file /.test(kind);
  const typed = unquote(name ?? (isFileName ? kind.replace(/^file /, '') : ''));
  if (name && typed === name && /\b(and|than|over|under|since|before|after|not)\b/i.test(name))
    return null;
  const wanted = pattern || (typed && (typed.includes('*') ? typed : `*${escapeGlob(typed)}*`));
  const folder = wanted && (yield* locateFolder(where));
  if (!wanted || !folder) return null;
  const { entries, total } = yield* glob(wanted, folder);
  const what = pattern ? `of the kind ${cite(kind)}` : `with ${cite(typed)} in the name`;
  return paragraphs(
    `Found ${total === 0 ? 'nothing' : countOf(total, 'item')} ${what} in ${escapeText(labelOfFolder(folder))} and its subfolders.`,
    listEntries(entries, total, ({ path }) => displayPath(path)),
  );
}

function* findText({
  text = '',
  kind,
  where,
  place,
}: Record<string, string | undefined>): Job<string | null> {
  const scope = where ?? place;
  const found = scope ? yield* lookUp(scope) : [];
  const names = kind ? patternForKind(kind.trim()) : '*';
  if (!names || (scope && found.length === 0)) return null;
  const path = scope ? (yield* chooseEntry(found)).path : HOME;
  // "Mentions the warranty" is about the warranty. Quotes keep an article.
  const pattern = unquote(text.replace(/^(?:the|an?|my|our) (?=\S)/i, ''));
  const { matches, total, notes } = yield* call<MatchesData>('grep', {
    pattern,
    path,
    glob: names,
  });
  const rows = matches
    .slice(0, MAX_SHOWN_MATCHES)
    .map((match) => [linkToFile(match.path), String(match.line), escapeText(match.text)]);
  const files = [...new Set(matches.map((match) => match.path))];
  const isCut = rows.length < total;
  const unseen = files.filter(
    (file) => !matches.slice(0, rows.length).some((match) => match.path === file),
  );
  return paragraphs(
    `${cite(pattern)} is on ${total === 0 ? 'no line' : countOf(total, 'line')} in ${escapeText(labelOfFolder(path))}, ignoring letter case.`,
    rows.length > 0 && grid(['File', 'Line', 'Text'], rows, [false, true]),
    isCut && `These are the first ${rows.length}.`,
    unseen.length > 0 && `It is also in ${unseen.map((file) => linkToFile(file)).join(', ')}.`,
    bullets(notes.map(escapeText)),
  );
}
