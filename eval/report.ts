import type { AtriumEvent } from '../src/core/schemas/events';
import type { Tally } from './tally';

export interface Score extends Tally {
  id: string;
  /** Null for a pass. */
  fault: string | null;
  seconds: number;
}

export function scoreLine(score: Score): string {
  const { id, fault, calls, validCalls, inputTokens, outputTokens, seconds } = score;
  return [
    fault ? 'FAIL' : 'pass',
    id.padEnd(22),
    `${validCalls}/${calls} calls`.padStart(11),
    `${inputTokens + outputTokens} tokens`.padStart(13),
    `${seconds.toFixed(0)} s`.padStart(5),
    fault ?? '',
  ].join('  ');
}

export function summary(scores: Score[]): string {
  const sum = (field: keyof Tally | 'seconds'): number =>
    scores.reduce((total, score) => total + score[field], 0);
  return [
    `Passed       ${share(scores.filter(({ fault }) => !fault).length, scores.length)}`,
    `Valid calls  ${share(sum('validCalls'), sum('calls'))}`,
    `Tokens       ${sum('inputTokens')} in, ${sum('outputTokens')} out`,
    `Time         ${sum('seconds').toFixed(0)} s`,
  ].join('\n');
}

function share(part: number, whole: number): string {
  return whole === 0 ? 'none made' : `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`;
}

export function transcript(score: Score, events: AtriumEvent[]): string {
  // Only a completion that was cut off has text that no turn repeats.
  const lastTurn = events.findLastIndex(({ type }) => type === 'agent.turn');
  const unfinished = events.slice(lastTurn + 1).filter((event) => event.type === 'token');
  const cutOff = unfinished.map(({ text }) => text).join('');
  const parts = [scoreLine(score), ...events.map(describe), cutOff && `[cut off] ${cutOff}`];
  return `${parts.filter(Boolean).join('\n')}\n`;
}

function describe(event: AtriumEvent): string {
  switch (event.type) {
    case 'agent.start':
      return `[to ${event.role}] ${event.prompt}`;
    case 'agent.note':
      return `[note] ${event.text}`;
    case 'agent.turn':
      return event.text && `[says] ${event.text}`;
    case 'tool.call':
      return `[calls] ${event.name} ${JSON.stringify(event.args)}`;
    case 'tool.result':
      return `[${event.status}] ${event.summary}`;
    case 'approval.request':
      return `[waits] ${event.subject.kind === 'pause' ? event.subject.message : event.subject.kind}`;
    default:
      return '';
  }
}
