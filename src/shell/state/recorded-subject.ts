/** A path, as a mission had it after the event numbered `seq`. */
export interface RecordedPath {
  mission: string;
  seq: number;
  path: string;
}

/** A Preview window's subject. One that starts with "/" is a path in the workspace. */
export function subjectOf({ mission, seq, path }: RecordedPath): string {
  return `${encodeURIComponent(mission)}@${seq}:${path}`;
}

export function parseRecorded(subject: string): RecordedPath | null {
  const [, mission, seq, path = ''] = /^([^/@]+)@(\d+):(.*)$/s.exec(subject) ?? [];
  return mission ? { mission: decodeURIComponent(mission), seq: Number(seq), path } : null;
}
