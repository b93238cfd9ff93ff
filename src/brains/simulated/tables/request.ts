import type { ProfileData } from '../../../core/tool-data';
import type { Reading } from '../language/interpret';
import type { Target } from '../language/target';

/** A goal about a table, understood in full. `remarks` say how the table was chosen. */
export interface Request {
  reading: Reading;
  table: ProfileData;
  target: Target | null;
  remarks: string[];
}

/** Text in a request's place says why the words were not understood. */
export function isRequest(reading: Request | string | null): reading is Request {
  return reading !== null && typeof reading !== 'string';
}
