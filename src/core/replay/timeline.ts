// Invariants:
// 1. `stateAt(n)` equals the fold of the first n events, whatever was sought or appended before.
// 2. A state that was handed out never changes.

import type { MissionState } from '../mission/state';
import type { AtriumEvent } from '../schemas/events';
import { FileHistory } from './file-history';
import { Folding } from './folding';
import { Pacing } from './pacing';
import { countWhile } from './search';

/** A seek folds at most this many events into a small state: about a millisecond. */
const MIN_INTERVAL = 1000;

/** Snapshots of a large state are further apart, so that all of them hold at most this many entries for each event. */
const ENTRIES_PER_EVENT = 8;

/** An undo looks at every call, and this many looks cost about as much as an event. */
const LOOKS_PER_EVENT = 64;

/** More undos than a person makes. Further ones count as one event, so that they cannot fill memory with snapshots. */
const MAX_WEIGHED_UNDOS = 250;

interface Snapshot {
  seq: number;
  state: MissionState | null;
}

function entriesOf(state: MissionState | null): number {
  if (!state) return 0;
  const { agents, attempts, calls, approvals, plans } = state;
  let entries = agents.size + attempts.size + calls.size + approvals.size + plans.size;
  for (const { transcript } of agents.values()) entries += transcript.length;
  return entries;
}

/** A mission's events, indexed so that any moment of it can be shown at once. It can grow. */
export class Timeline {
  readonly files = new FileHistory();
  readonly pacing = new Pacing();
  private readonly events: AtriumEvent[] = [];
  private readonly head = new Folding(null);
  private readonly snapshots: Snapshot[] = [];
  private lastSought: Snapshot = { seq: 0, state: null };
  private untilSnapshot = MIN_INTERVAL;
  private undos = 0;

  get length(): number {
    return this.events.length;
  }

  append(events: readonly AtriumEvent[]): void {
    for (const event of events) {
      this.events.push(event);
      this.head.apply(event);
      this.files.add(event);
      this.pacing.add(event);
      this.untilSnapshot -= this.weigh(event);
      if (this.untilSnapshot <= 0) this.takeSnapshot();
    }
  }

  eventAt(seq: number): AtriumEvent | undefined {
    return this.events[seq - 1];
  }

  /** After the last event. */
  latest(): MissionState | null {
    return this.head.snapshot();
  }

  /** After the event numbered `seq`. Null before the mission's start. */
  stateAt(seq: number): MissionState | null {
    const target = Math.min(seq, this.length);
    const from = this.nearestTo(target);
    if (from.seq >= target) return from.state;
    const folding = new Folding(from.state);
    for (const event of this.events.slice(from.seq, target)) folding.apply(event);
    this.lastSought = { seq: target, state: folding.current };
    return folding.current;
  }

  /** Playing goes on from the last moment shown, so entries that did not change keep their identity. */
  private nearestTo(target: number): Snapshot {
    const { snapshots, lastSought } = this;
    const count = countWhile(snapshots, ({ seq }) => seq <= target);
    const snapshot = snapshots[count - 1] ?? { seq: 0, state: null };
    return lastSought.seq <= target && lastSought.seq >= snapshot.seq ? lastSought : snapshot;
  }

  private weigh({ type }: AtriumEvent): number {
    if (type !== 'undo' || ++this.undos > MAX_WEIGHED_UNDOS) return 1;
    return 1 + (this.head.current?.calls.size ?? 0) / LOOKS_PER_EVENT;
  }

  private takeSnapshot(): void {
    const state = this.head.snapshot();
    this.snapshots.push({ seq: this.length, state });
    this.untilSnapshot = Math.max(MIN_INTERVAL, entriesOf(state) / ENTRIES_PER_EVENT);
  }
}
