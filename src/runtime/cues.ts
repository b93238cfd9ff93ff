// What keeps a small model from making one call over and over.

import stringify from 'safe-stable-stringify';
import type { CompletionRequest, Message } from '../core/brain';
import closing from './prompts/closing.md?raw';
import { abridge } from './room';

const GO_ON = 'Use this result to answer in a sentence. Call another tool only if more is needed.';
const MEND = 'That call failed. Do not repeat it: change its arguments, or use another tool.';

/** A usual goal whole, at a few tokens for each turn. */
const MAX_TASK_LENGTH = 300;

/**
 * A small model repeats its last call unless the last thing that it reads says what comes next and
 * what the task was. A turn's cue depends only on that turn, so the prompt still only grows.
 */
export function withCues(turns: readonly Message[][], task: string): Message[][] {
  return turns.map((turn) => {
    const last = turn.at(-1);
    if (last?.role !== 'tool' || (last.status !== 'ok' && last.status !== 'failed')) return turn;
    const cue = last.status === 'ok' ? GO_ON : MEND;
    const text = `${last.text}\n\n${cue}\nTask: ${abridge(task, MAX_TASK_LENGTH)}`;
    return turn.with(-1, { ...last, text });
  });
}

/** Whether the last turn made the calls of the one before it, and they worked both times. */
export function isGoingRound(turns: readonly Message[][]): boolean {
  const [before = [], last = []] = turns.slice(-2);
  const messages = [...before, ...last];
  if (last.length < 2 || messages.some((each) => each.role === 'tool' && each.status !== 'ok'))
    return false;
  return callsIn(before) === callsIn(last);
}

function callsIn([turn]: readonly Message[]): string | undefined {
  if (turn?.role !== 'assistant') return undefined;
  return stringify(turn.calls.map(({ name, args }) => [name, args]));
}

/** Some models call a tool for as long as they are offered one. This offers none, so they answer. */
export function closingRequest(work: string, task: CompletionRequest['task']): CompletionRequest {
  const text = `${work}\n\n${task.step?.title ?? task.goal}`;
  return { system: closing, messages: [{ role: 'user', text }], tools: [], task };
}
