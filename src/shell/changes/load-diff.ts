import { MEGABYTE } from '../../core/limits';
import { formatSize } from '../../core/wording';
import { withReader } from '../content/reader';
import { readBlob } from '../state/blobs';
import type { LineDiff } from './line-diff';

/** Both versions are held as bytes, as text and as lines. */
const MAX_DIFF_BYTES = 16 * MEGABYTE;

/** `size` is that of the larger version. */
export async function loadDiff(
  before: string | null,
  after: string | null,
  size: number,
  signal: AbortSignal,
): Promise<LineDiff> {
  if (size > MAX_DIFF_BYTES) {
    const note = `The content changes, but lines are compared only up to ${formatSize(MAX_DIFF_BYTES)}.`;
    return { rows: [], added: 0, removed: 0, note, isComplete: false };
  }
  const [oldBytes = null, newBytes = null] = await Promise.all(
    [before, after].map((hash) => (hash ? readBlob(hash) : null)),
  );
  return withReader(signal, (reader) => reader.diffBytes(oldBytes, newBytes));
}
