import { z } from 'zod';

const actionShape = z.union([
  z.object({ tool: z.string(), args: z.record(z.string(), z.json()) }),
  z.object({ say: z.string().regex(/\S/) }),
]);

export type Action = z.infer<typeof actionShape>;

/** WebLLM leaves this in the reply when a model's thinking is switched off. */
const EMPTY_THOUGHT = /^\s*<think>\s*<\/think>/;

/** The answer's opening, up to its last whole character or escape. */
const SAID = /^\s*\{\s*"say"\s*:\s*"((?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*)/;

const HALF_A_CHARACTER = /[\ud800-\udbff]$/;

export function parseAction(reply: string): Action | null {
  try {
    return actionShape.parse(JSON.parse(reply.replace(EMPTY_THOUGHT, '')));
  } catch {
    return null;
  }
}

/** As much of a final answer as an unfinished reply holds. It only grows as the reply does. */
export function saidSoFar(reply: string): string {
  const [, escaped = ''] = SAID.exec(reply.replace(EMPTY_THOUGHT, '')) ?? [];
  return (JSON.parse(`"${escaped}"`) as string).replace(HALF_A_CHARACTER, '');
}
