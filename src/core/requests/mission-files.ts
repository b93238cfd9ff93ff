/** A file whose content an export would hold. */
export interface ExportedFile {
  path: string;
  /** Of all its versions. */
  size: number;
}

export interface MissionFileRequests {
  listExport(mission: string): Promise<ExportedFile[]>;
  /** `leftOut` are paths. */
  exportMission(mission: string, leftOut: string[]): Promise<Uint8Array>;
  /** Adds it to the history, and gives its id. It changes no file. */
  importMission(bytes: Uint8Array): Promise<string>;
  /** As `importMission`, but only in memory and in no list. The queries then take its id like any other. */
  visitMission(bytes: Uint8Array): Promise<string>;
}
