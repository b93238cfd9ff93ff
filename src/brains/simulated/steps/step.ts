import type { Step } from '../../../core/schemas/plan';
import { escapeText } from '../markdown';
import { type Assignment, instructionsFor } from './assignment';

/** Titles and file names are made from column names, which can be whole survey questions. */
const MAX_TITLE_LENGTH = 100;
const MAX_SLUG_LENGTH = 60;

export function clip(text: string, length = MAX_TITLE_LENGTH): string {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join('')}…` : text;
}

export function slugOf(title: string): string {
  const words = clip(title, MAX_SLUG_LENGTH)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join('-') ?? 'result';
}

export function stepFor(
  { id, agent, title }: Pick<Step, 'id' | 'agent' | 'title'>,
  words: string,
  assignment: Assignment,
  produces: string[],
): Step {
  const instructions = instructionsFor(escapeText(words), assignment);
  return { id, agent, title: clip(title), instructions, depends_on: [], produces };
}

export function writerFor(title: string, path: string, isProfile: boolean, inputs: Step[]): Step {
  const step = stepFor(
    { id: 'write', agent: 'Writer', title: 'Write the report' },
    'Put the findings, tables and charts into one report, with links to the saved figures.',
    { job: 'write', title, path, isProfile },
    [path],
  );
  return { ...step, depends_on: inputs.map(({ id }) => id) };
}
