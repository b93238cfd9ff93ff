import type { AtriumEvent, EventOf } from '../src/core/schemas/events';

export interface Tally {
  calls: number;
  /** Those that named a real tool with arguments that fit its schema, whether or not it then failed. */
  validCalls: number;
  inputTokens: number;
  outputTokens: number;
}

/** The runtime's refusals of a call's form. A test holds this to the real kernel. */
const MALFORMED = /^(There is no tool called|Invalid arguments for|The arguments of)/;

type SettledCall = EventOf<'tool.call'> & { result: EventOf<'tool.result'> };

export function callsOf(events: AtriumEvent[]): SettledCall[] {
  const results = events.filter((event) => event.type === 'tool.result');
  return events
    .filter((event) => event.type === 'tool.call')
    .flatMap((call) => {
      const result = results.find((candidate) => candidate.call === call.call);
      return result ? [{ ...call, result }] : [];
    });
}

export function tally(events: AtriumEvent[]): Tally {
  // A call that was stopped may never have been validated.
  const results = callsOf(events)
    .map(({ result }) => result)
    .filter(({ status }) => status !== 'stopped');
  const malformed = results.filter(
    ({ status, summary }) => status === 'failed' && MALFORMED.test(summary),
  );
  const turns = events.filter((event) => event.type === 'agent.turn');
  return {
    calls: results.length,
    validCalls: results.length - malformed.length,
    inputTokens: turns.reduce((sum, { usage }) => sum + (usage?.input ?? 0), 0),
    outputTokens: turns.reduce((sum, { usage }) => sum + (usage?.output ?? 0), 0),
  };
}
