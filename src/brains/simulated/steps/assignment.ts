// What a step is to do. It travels as a JSON block at the end of the step's instructions.

import { Refusal } from '../../../core/errors';
import type { Step } from '../../../core/schemas/plan';
import { codeBlock, paragraphs } from '../markdown';
import type { Drawing } from '../query/drawing';
import type { Query } from '../query/query';

/** `source` is a table's path, or `path#Sheet`. `scope` selects an analysis's rows. */
export type Assignment =
  | { job: 'answer'; source: string; query: Query; saveAs: string }
  | { job: 'chart'; source: string; drawing: Drawing; data: string; image: string }
  | { job: 'section'; source: string; drawing: Drawing; data: string; image: string }
  | { job: 'overview'; source: string; scope: Query }
  | { job: 'numbers'; source: string; scope: Query; columns: string[]; data: string }
  | {
      job: 'relation';
      source: string;
      scope: Query;
      columns: string[];
      data: string;
      points: string;
      image: string;
    }
  | { job: 'write'; title: string; path: string; isProfile: boolean };

export function instructionsFor(words: string, assignment: Assignment): string {
  return paragraphs(words, codeBlock(JSON.stringify(assignment), 'json'));
}

export function assignmentOf({ instructions }: Step): Assignment {
  const block = /\n`{3,}json\n(\{"job":.*)\n`{3,}$/.exec(instructions)?.[1];
  if (!block) throw new Refusal('A model planned this step, and only a model can run it.');
  return JSON.parse(block) as Assignment;
}
