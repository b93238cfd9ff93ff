import { z } from 'zod';
import { Refusal } from '../../core/errors';
import { displayPath, HOME, parentOf } from '../../core/paths';
import { defineTool, type Tool, type ToolOutput } from '../../core/tool';
import type { MatchesData } from '../../core/tool-data';
import { countOf } from '../../core/wording';
import { compileGlob } from './glob-pattern';
import { createRegexFinder, createTextFinder } from './line-finder';
import { filesAt, findNode } from './nodes';
import { Pacer } from './pacer';
import { patternSchema } from './regex';
import { fitRows, MAX_CARD_ROWS } from './rows';
import { SKIP_REASONS, TextSearch } from './text-search';

/** Enough to show what kind of file was left out. */
const MAX_NAMED_SKIPS = 5;

export const grep: Tool = defineTool({
  name: 'grep',
  isContained: true,
  description:
    'Find the lines that contain some text, in one file or in all the files below a folder. Gives path:line: text.',
  parameters: z.object({
    pattern: patternSchema.min(1).describe('The text to find, within one line.'),
    path: z.string().optional().describe('The file or folder to search. Default: all files.'),
    glob: patternSchema.optional().describe('Search only files with such a name, such as *.md.'),
    regex: z.boolean().optional().describe('true reads pattern as a regular expression (RE2).'),
    case_sensitive: z.boolean().optional().describe('true tells upper case from lower.'),
  }),
  async run(args, context): Promise<ToolOutput> {
    const { files, signal } = context;
    const { pattern, path = HOME, glob, regex, case_sensitive = false } = args;
    if (/[\r\n]/.test(pattern)) {
      throw new Refusal('grep matches within one line. Leave the line break out of the pattern.');
    }
    const target = findNode(files, path);
    const root = target.kind === 'folder' ? target.path : parentOf(target.path);
    const isChosen = await compileGlob(glob || '*', root);
    const createFinder = regex ? createRegexFinder : createTextFinder;
    const pacer = new Pacer(signal);
    const search = new TextSearch(await createFinder(pattern, case_sensitive), pacer);
    for (const node of filesAt(files, target)) {
      if (pacer.isDue()) await pacer.pause();
      if (isChosen(node)) await search.addFile(context, node);
    }
    const looksLikeRegex = !regex && search.total === 0 && /[|\\^]|\.[*+]/.test(pattern);
    const hint = 'The pattern was read as plain text. For a regular expression, set regex to true.';
    return presentSearch(search, looksLikeRegex ? [hint] : []);
  },
});

function presentSearch(search: TextSearch, hints: string[]): ToolOutput {
  const { matches, total, searchedFiles, skipped } = search;
  const notes = [...describeSkips(search), ...hints];
  const rows = fitRows(
    matches.map(({ path, line, text }) => `${displayPath(path)}:${line}: ${text}`),
  );
  const cut = `Only the first ${rows.length} are shown. Narrow the pattern, path or glob.`;
  const found = `${countOf(total, 'matching line')}; ${countOf(searchedFiles, 'file')} searched`;
  const summary = skipped.length > 0 ? `${found}, ${skipped.length} skipped` : found;
  const data: MatchesData = { matches, total, notes };
  return {
    text: [summary, ...notes, ...(rows.length < total ? [cut] : []), ...rows].join('\n'),
    summary,
    data,
    view: { kind: 'matches', matches: matches.slice(0, MAX_CARD_ROWS), total },
  };
}

function describeSkips({ skipped }: TextSearch): string[] {
  return Object.values(SKIP_REASONS).flatMap((reason) => {
    const paths = skipped.filter((skip) => skip.reason === reason).map(({ path }) => path);
    if (paths.length === 0) return [];
    const named = paths.slice(0, MAX_NAMED_SKIPS).map(displayPath).join(', ');
    const rest = paths.length > MAX_NAMED_SKIPS ? ', …' : '';
    return [`Skipped ${countOf(paths.length, 'file')} ${reason}: ${named}${rest}`];
  });
}
