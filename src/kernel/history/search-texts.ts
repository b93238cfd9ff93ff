import type { MissionState } from '../../core/mission/state';
import { nameOf } from '../../core/paths';
import type { SearchText } from './matching';

/** The index is held in memory, so a mission that touched a whole disk must not fill it. */
const MAX_FILE_NAMES = 1000;
const MAX_TEXT_LENGTH = 50_000;

/** An answer as it reads: no link addresses, and no marks of emphasis, headings or tables. */
function withoutMarkdown(text: string): string {
  return text
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\\([^\w\s]|_)|\*\*|`|^#+ /gm, '$1')
    .replace(/\||-{3,}/g, ' ');
}

function pathsOf({ attachments, files, calls }: MissionState): string[] {
  const results = [...calls.values()].flatMap(({ result }) => result ?? []);
  const changed = results
    .flatMap(({ changes }) => changes)
    .flatMap(({ before, after }) => [before, after])
    .flatMap((node) => (node?.kind === 'file' ? node.path : []));
  const read = results.flatMap(({ reads }) => reads.map(({ path }) => path));
  return [...attachments, ...files, ...changed, ...read];
}

/** What a mission can be found by: the goal first, then in the order that makes the best passage. */
export function searchTextsOf(state: MissionState): SearchText[] {
  const titles = [...state.plans.values()].flatMap(({ plan }) =>
    plan.steps.map(({ title }) => title),
  );
  const places: [SearchText['place'], string[]][] = [
    ['goal', [state.goal]],
    ['instruction', state.fork?.instruction ? [state.fork.instruction] : []],
    ['step', [...new Set(titles)]],
    ['file', [...new Set(pathsOf(state).map(nameOf))].slice(0, MAX_FILE_NAMES)],
    ['answer', [withoutMarkdown(state.answer.slice(0, MAX_TEXT_LENGTH))]],
  ];
  return places.flatMap(([place, texts]) =>
    texts.map((text) => ({ place, text: text.replace(/\s+/g, ' ').trim() })),
  );
}
