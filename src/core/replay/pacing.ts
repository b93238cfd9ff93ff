// A replay has two clocks. A position counts milliseconds of playing at 1×; elapsed time is what really passed.
// Invariant: whatever the events' times, positions rise with each event and elapsed time never falls.

import type { AtriumEvent } from '../schemas/events';
import { countWhile } from './search';

/** A longer silence is cut to this: enough to see that something was awaited. */
const MAX_SILENCE_MS = 2000;

/** A century. It keeps a stranger's times within what can be added up and shown. */
const MAX_ELAPSED_MS = 100 * 365 * 24 * 60 * 60 * 1000;

/** The least time for which an event stays on show, by how much it gives to read. Work that took milliseconds can then be followed. */
const DWELL_MS: Partial<Record<AtriumEvent['type'], number>> = {
  'mission.start': 700,
  'mission.fork': 1200,
  'mission.pause': 600,
  'agent.start': 300,
  'agent.note': 900,
  'agent.done': 300,
  'note.send': 900,
  'tool.call': 300,
  'tool.result': 450,
  'plan.submit': 500,
  'plan.edit': 900,
  'plan.reopen': 1200,
  'step.retry': 700,
  'step.skip': 700,
  'approval.request': 1400,
  'approval.answer': 400,
  'mission.done': 1200,
  undo: 900,
};

/** For tokens and bookkeeping. Eight agents that stream at once still play in real time. */
const LEAST_DWELL_MS = 10;

/** A picture or a document takes a moment longer to take in. */
const NEW_FILE_DWELL_MS = 900;

export interface Milestone {
  seq: number;
  position: number;
  kind: 'plan' | 'step' | 'approval' | 'person' | 'failure' | 'end';
}

function dwellOf(event: AtriumEvent): number {
  if (event.type === 'tool.result' && event.changes.length > 0) return NEW_FILE_DWELL_MS;
  return DWELL_MS[event.type] ?? LEAST_DWELL_MS;
}

function milestoneOf(event: AtriumEvent): Milestone['kind'] | null {
  switch (event.type) {
    case 'plan.start':
    case 'plan.reopen':
      return 'plan';
    case 'approval.request':
      return 'approval';
    case 'agent.done':
      return event.status === 'failed' ? 'failure' : 'step';
    case 'mission.done':
      return event.status === 'failed' ? 'failure' : 'end';
    case 'mission.fork':
    case 'mission.pause':
    case 'note.send':
    case 'step.retry':
    case 'step.skip':
    case 'undo':
      return 'person';
    default:
      return null;
  }
}

interface Beat {
  position: number;
  elapsed: number;
}

/** When each event of a mission is shown. */
export class Pacing {
  readonly milestones: Milestone[] = [];
  private readonly beats: Beat[] = [];
  private started = 0;
  private dwell = 0;

  /** The number of the last event to play. */
  get length(): number {
    return this.beats.length;
  }

  get duration(): number {
    return this.beats.at(-1)?.position ?? 0;
  }

  add(event: AtriumEvent): void {
    // The mark of an import ends its stream, and is no part of what happened.
    if (event.type === 'mission.import') return;
    const last = this.beats.at(-1);
    if (!last) this.started = event.at;
    const before = last?.elapsed ?? 0;
    const elapsed = Math.min(Math.max(before, event.at - this.started), MAX_ELAPSED_MS);
    const wait = Math.max(this.dwell, Math.min(elapsed - before, MAX_SILENCE_MS));
    const position = (last?.position ?? 0) + wait;
    this.beats.push({ position, elapsed });
    this.dwell = dwellOf(event);
    const kind = milestoneOf(event);
    if (kind) this.milestones.push({ seq: this.length, position, kind });
  }

  /** The event on show at a position. */
  seqAt(position: number): number {
    const shown = countWhile(this.beats, (beat) => beat.position <= position);
    return Math.max(1, shown);
  }

  /** A number outside the stream counts as its nearest end. */
  positionOf(seq: number): number {
    return this.beats[Math.min(seq, this.length) - 1]?.position ?? 0;
  }

  /** Exact at each event, and running evenly between two. */
  elapsedAt(position: number): number {
    const [from, to] = this.around(position);
    if (!from || !to) return from?.elapsed ?? 0;
    const part = Math.max(0, position - from.position) / (to.position - from.position);
    return from.elapsed + part * (to.elapsed - from.elapsed);
  }

  /** The true length of the silence that is being skipped at a position, or 0. */
  silenceAt(position: number): number {
    const [from, to] = this.around(position);
    const silence = from && to ? to.elapsed - from.elapsed : 0;
    return silence > MAX_SILENCE_MS ? silence : 0;
  }

  /** The event of the next milestone that way, or of the stream's end. */
  milestoneFrom(seq: number, direction: 1 | -1): number {
    const { milestones } = this;
    if (direction === 1) {
      return milestones[countWhile(milestones, (each) => each.seq <= seq)]?.seq ?? this.length;
    }
    return milestones[countWhile(milestones, (each) => each.seq < seq) - 1]?.seq ?? 1;
  }

  private around(position: number): [Beat | undefined, Beat | undefined] {
    const seq = this.seqAt(position);
    return [this.beats[seq - 1], this.beats[seq]];
  }
}
