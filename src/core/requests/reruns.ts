/** What can be changed when a mission runs again. */
export interface RerunForm {
  /** The paths of the files that it worked from. */
  inputs: string[];
  parameters: { id: string; label: string; value: string }[];
}

/** What is not named stays as it was. */
export interface RerunChoices {
  /** The new file for each recorded input. */
  inputs?: Record<string, string> | undefined;
  /** The new value for each parameter's id. */
  parameters?: Record<string, string> | undefined;
}

export interface RerunRequests {
  /** Refuses a mission that cannot run again, and says why. */
  describeRerun(mission: string): Promise<RerunForm>;
  /** Gives the new mission's id. */
  rerunMission(mission: string, choices: RerunChoices): Promise<string>;
}
