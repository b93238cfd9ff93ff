import type { MissionSummary } from '../mission/selectors';

/** Longer than anyone types, and it bounds the work of one search. */
export const MAX_QUERY_LENGTH = 200;

/** A word that was found, with the text on either side of it. */
export interface Passage {
  place: 'goal' | 'instruction' | 'step' | 'file' | 'answer';
  before: string;
  match: string;
  after: string;
}

export interface MissionMatch {
  mission: MissionSummary;
  /** Null when the start of the goal holds every word. */
  passage: Passage | null;
}

export interface HistoryRequests {
  /**
   * The missions that hold every word of `query`, whatever its case and accents, newest first.
   * An empty query finds none, and gets the index ready.
   */
  searchMissions(query: string, limit: number): Promise<MissionMatch[]>;
}
