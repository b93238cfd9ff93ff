import type { JobRunner } from '../../../core/sandbox';
import { decodeText } from '../../../formats/text';

/** Takes a file's bytes, and gives its text. */
export async function start(): Promise<JobRunner> {
  return async (bytes) => decodeText(bytes as Uint8Array);
}
