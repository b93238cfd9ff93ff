import { decodeJson } from '../../core/json';
import type { AtriumEvent } from '../../core/schemas/events';
import type { ToolOutput } from '../../core/tool';
import { REVIEWER_ROLE } from '../../runtime/roles';

/** A briefing may leave out a result's middle, and keeps more of its end than this. */
const END_LENGTH = 60;

/** Tells whether a call's output is quoted in a Reviewer's first message, which is part of the log. */
export function briefingSearch(
  events: readonly AtriumEvent[],
): (output: Uint8Array | null) => boolean {
  const briefings = events.flatMap((event) =>
    event.type === 'agent.start' && event.role === REVIEWER_ROLE.name ? event.prompt : [],
  );
  return (output) => {
    if (!output || briefings.length === 0) return false;
    const end = decodeJson<ToolOutput>(output).text.slice(-END_LENGTH);
    return end !== '' && briefings.some((briefing) => briefing.includes(end));
  };
}
