import { z } from 'zod';
import { defineTool, type Tool } from '../../core/tool';
import { countOf } from '../../core/wording';
import type { LoadLock } from './lock';
import { normalName, type Package } from './package';
import { dataOf, lineOf } from './rows';
import { readStock } from './stock';

/** More matches than this call for a longer query. */
const MAX_MATCHES = 20;
const MAX_QUERY_LENGTH = 200;

export function listPackages(loadLock: LoadLock): Tool {
  return defineTool({
    name: 'list_packages',
    description: 'Lists the Python packages that are installed, and so work offline.',
    parameters: z.object({}),
    async run(_, { shelf }) {
      const lock = await loadLock();
      const installed = [...(await readStock(shelf, lock)).installed.values()];
      const summary = `${countOf(installed.length, 'package')} installed`;
      const others = `Any of Pyodide's ${countOf(lock.packages.size, 'package')} downloads when it is imported; search_packages finds them.`;
      return {
        text: [`${summary}.`, ...installed.map(lineOf), others].join('\n'),
        summary,
        data: dataOf(installed),
      };
    },
  });
}

/** 2 for a word that is its name or one of its modules, and 1 for a word within those. */
function scoreOf({ name, imports }: Package, words: string[]): number {
  const names = [name, ...imports.map(normalName)];
  if (words.some((word) => names.includes(word))) return 2;
  return Number(words.some((word) => names.some((whole) => whole.includes(word))));
}

export function searchPackages(loadLock: LoadLock): Tool {
  return defineTool({
    name: 'search_packages',
    description:
      'Finds Python packages by a part of their name or module, offline, among those that are installed or that ' +
      'run_python fetches by itself. PyPI has no search: give install_package an exact name.',
    parameters: z.object({ query: z.string().trim().min(1).max(MAX_QUERY_LENGTH) }),
    async run({ query }, { shelf }) {
      const { known } = await readStock(shelf, await loadLock());
      const words = query
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(normalName);
      const matches = [2, 1].flatMap((score) =>
        [...known.values()].filter((candidate) => scoreOf(candidate, words) === score),
      );
      const shown = matches.slice(0, MAX_MATCHES);
      const summary = countOf(matches.length, 'match', 'matches');
      return {
        text: [
          shown.length < matches.length
            ? `${summary}, of which the first ${MAX_MATCHES}:`
            : `${summary}.`,
          ...shown.map(lineOf),
          'PyPI was not searched: it can only be asked for an exact name, with install_package.',
        ].join('\n'),
        summary,
        data: { ...dataOf(shown), total: matches.length },
      };
    },
  });
}
