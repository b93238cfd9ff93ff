import type { Brain } from '../core/brain';
import { MAX_RESULT_TEXT_LENGTH } from '../core/limits';
import { brainOfRole } from '../core/mission/usage';
import type { Run } from './ports';

/** Models that run in a tab or on a laptop are set up with this much or less, and are lost in long prompts. */
const SMALL_CONTEXT_TOKENS = 16_384;

/** Tables and JSON take more tokens than prose, and guessing too many only compacts a little early. */
export const CHARACTERS_PER_TOKEN = 3;

/** Several results must fit beside the prompt and the answer. */
const RESULT_SHARE = 0.12;

/** Under the hard cut, with space for the note on where the rest is. */
const MAX_TEXT_BUDGET = 16_000;

/** How much a brain can be shown. */
export interface Room {
  /** In characters. Infinite for a brain that is no model. */
  capacity: number;
  isSmall: boolean;
  /** The characters of one result. */
  textBudget: number;
}

export function roomOf({ contextTokens }: Brain): Room {
  if (contextTokens === undefined) {
    return {
      capacity: Number.POSITIVE_INFINITY,
      isSmall: false,
      textBudget: MAX_RESULT_TEXT_LENGTH,
    };
  }
  const capacity = contextTokens * CHARACTERS_PER_TOKEN;
  const textBudget = Math.min(MAX_TEXT_BUDGET, Math.round(capacity * RESULT_SHARE));
  return { capacity, isSmall: contextTokens <= SMALL_CONTEXT_TOKENS, textBudget };
}

/** A brain that cannot be opened fails at its first completion, which pauses the mission like any other fault. */
export function openBrainFor(run: Run, role: string): Promise<Brain> {
  return run.openBrain(brainOfRole(run.journal.state, role)).catch((error: unknown) => ({
    complete(): never {
      throw error;
    },
  }));
}

/** Keeps the start and the end, where warnings and conclusions are. */
export function abridge(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor(length / 4);
  // A cut must not leave half of a character, which some servers refuse.
  return `${text.slice(0, length - tail)}\n[…]\n${text.slice(text.length - tail)}`.replace(
    /\p{Surrogate}/gu,
    '',
  );
}
