import type { Blobs } from '../core/branch';
import type { Store } from './store';

/** More than a person has open at once. Each is held whole in memory. */
const MAX_VISITS = 8;

export interface Visit {
  /** Holds the stream. Null when the workspace has it already, and the visit only lends content. */
  store: Store | null;
  blobs: Blobs;
}

/** Streams from elsewhere that can be read like any other, and are never stored. */
export class Visits {
  private readonly byStream = new Map<string, Visit>();

  open(stream: string, visit: Visit): void {
    this.close(stream);
    this.byStream.set(stream, visit);
    for (const old of [...this.byStream.keys()].slice(0, -MAX_VISITS)) this.close(old);
  }

  close(stream: string): void {
    this.byStream.delete(stream);
  }

  get(stream: string): Visit | undefined {
    return this.byStream.get(stream);
  }

  blob(hash: string): Uint8Array | undefined {
    return [...this.byStream.values()].find(({ blobs }) => blobs.has(hash))?.blobs.get(hash);
  }
}
