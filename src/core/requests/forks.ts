import type { MissionSummary } from '../mission/selectors';
import type { AtriumEvent } from '../schemas/events';
import type { FileChange } from '../schemas/files';
import type { BrainChoice } from '../schemas/settings';

/** The event that applied an outcome. `undoChange` takes it. */
type Applying = Pick<AtriumEvent, 'stream' | 'seq'>;

export interface ForkOptions {
  /** The event to fork from. The last by default. */
  seq?: number | undefined;
  instruction?: string | undefined;
  /** The one chosen in Settings by default. */
  brain?: BrainChoice | undefined;
}

export interface Relative extends MissionSummary {
  /** Empty for the first ancestor. */
  instruction: string;
}

export interface Family {
  /** The first ancestor, if it is still here, and all that were forked from it, oldest first. */
  members: Relative[];
  /** The one whose outcome the workspace holds. Null while the first ancestor is from a file and none is applied. */
  held: string | null;
  /** The change that made it so, if there was one. */
  applied: Applying | null;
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
  listRelatives(mission: string): Promise<Family>;
  /** For putting this mission's outcome in the workspace, in place of its relatives'. */
  previewOutcome(mission: string): Promise<OutcomePreview>;
  /** Refuses unless that is still what `previewOutcome` gives. Null if the workspace holds it already. */
  applyOutcome(mission: string, shown: OutcomePreview): Promise<Applying | null>;
}
