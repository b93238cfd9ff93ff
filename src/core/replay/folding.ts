import { applyEvent, copyOf, startMission } from '../mission/fold';
import type { MissionState, TranscriptEntry } from '../mission/state';
import type { AtriumEvent } from '../schemas/events';

/**
 * The mission's own fold, for a long run of events. `applyEvent` copies a transcript to add one turn,
 * which is quadratic; here it is copied once between two snapshots, and otherwise grows in place.
 */
export class Folding {
  private state: MissionState | null;
  /** The transcripts that no snapshot shares. */
  private unshared = new WeakSet<TranscriptEntry[]>();

  constructor(start: MissionState | null) {
    this.state = start && copyOf(start);
  }

  /** Changes with the next event. */
  get current(): MissionState | null {
    return this.state;
  }

  /** Never changes. */
  snapshot(): MissionState | null {
    this.unshared = new WeakSet();
    return this.state && copyOf(this.state);
  }

  apply(event: AtriumEvent): void {
    if (event.type === 'mission.start') this.state = startMission(event);
    else if (!this.state) return;
    else if (isAppending(event)) this.append(this.state, event);
    else applyEvent(this.state, event);
  }

  private append(state: MissionState, event: AtriumEvent & { agent: string }): void {
    const before = state.agents.get(event.agent);
    if (before) state.agents.set(event.agent, { ...before, transcript: [] });
    applyEvent(state, event);
    const after = state.agents.get(event.agent);
    if (!before || !after) return;
    const transcript = this.unshared.has(before.transcript)
      ? before.transcript
      : [...before.transcript];
    this.unshared.add(transcript);
    for (const entry of after.transcript) transcript.push(entry);
    state.agents.set(event.agent, { ...after, transcript });
  }
}

/** These add to their agent's transcript, and do not look at what it holds. */
function isAppending(event: AtriumEvent): event is AtriumEvent & { agent: string } {
  return event.type === 'agent.turn' || event.type === 'agent.note' || event.type === 'note.read';
}
