import type { MissionSummary } from '../mission/selectors';

export interface MissionMatch {
  mission: MissionSummary;
  /** The passage that matched, if it is not in the goal. */
  passage: string | null;
}

export interface HistoryRequests {
  /** Newest first. */
  searchMissions(query: string, limit: number): Promise<MissionMatch[]>;
}
