import type { ChangeRef } from '../kernel-api';
import type { MissionSummary } from '../mission/selectors';
import type { FileChange } from '../schemas/files';
import type { BrainChoice } from '../schemas/settings';

export interface ForkOptions {
  /** The last event that the fork shares with its parent. */
  seq: number;
  instruction?: string | undefined;
  /** The one chosen in Settings by default. */
  brain?: BrainChoice | undefined;
}

/** What applying an outcome would do to the workspace. */
export interface OutcomePreview {
  changes: FileChange[];
  /** The paths at which it would overwrite an edit that neither mission made. */
  conflicts: string[];
}

export interface ForkRequests {
  /** Gives the fork's id. */
  forkMission(mission: string, options: ForkOptions): Promise<string>;
  /** The mission's first ancestor and all that were forked from it, oldest first. */
  listRelatives(mission: string): Promise<MissionSummary[]>;
  /** For putting this mission's outcome in the workspace, in place of its relatives'. */
  previewOutcome(mission: string): Promise<OutcomePreview>;
  /** Refuses unless that is still what `previewOutcome` gives. */
  applyOutcome(mission: string, shown: OutcomePreview): Promise<ChangeRef | null>;
}
