import stringify from 'safe-stable-stringify';
import type { Message } from '../core/brain';
import { abridge } from './room';

const GO_ON = 'Use this result to answer in a sentence. Call another tool only if more is needed.';
const MEND = 'That call failed. Do not repeat it: change its arguments, or use another tool.';
const REPEATED = 'You made this call before. Call no tool now: answer from its result above.';

/** A usual goal whole, at a few tokens for each turn. */
const MAX_TASK_LENGTH = 300;

/**
 * A small model repeats its last call unless the last thing that it reads says what comes next and
 * what the task was. Each turn's cue depends only on the turns up to it, so the prompt still only grows.
 */
export function withCues(turns: readonly Message[][], task: string): Message[][] {
  return turns.map((turn, index) => {
    const last = turn.at(-1);
    if (last?.role !== 'tool' || (last.status !== 'ok' && last.status !== 'failed')) return turn;
    const isOk = last.status === 'ok';
    const isRepeat = isOk && gistOf(turn) === gistOf(turns[index - 1] ?? []);
    const cue = isRepeat ? REPEATED : `${last.text}\n\n${isOk ? GO_ON : MEND}`;
    return turn.with(-1, { ...last, text: `${cue}\nTask: ${abridge(task, MAX_TASK_LENGTH)}` });
  });
}

/** The calls and their results, without their ids. */
function gistOf(turn: readonly Message[]): string {
  return stringify(
    turn.map((message) =>
      message.role === 'assistant'
        ? message.calls.map(({ name, args }) => [name, args])
        : message.text,
    ),
  );
}
