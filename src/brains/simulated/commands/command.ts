import type { Task } from '../../../core/brain';
import type { Job } from '../replay';

/** Gives null when the goal is not its kind, before it has changed anything. */
export type Command = (goal: string, task: Task) => Job<string | null>;

/** No command is longer, and it bounds the work of the patterns. */
const MAX_COMMAND_LENGTH = 600;

/** The named groups of the first pattern that matches the goal, less its closing punctuation. */
export function matchCommand(
  goal: string,
  ...patterns: RegExp[]
): Record<string, string | undefined> | null {
  if (goal.length > MAX_COMMAND_LENGTH) return null;
  const text = goal.replace(/\s+/g, ' ').replace(/,? please[.!?]*$|(?<=[^\s.])[.!?]$/i, '');
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return match.groups ?? {};
  }
  return null;
}
