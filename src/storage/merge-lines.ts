import { diff3Merge } from 'node-diff3';
import { MEGABYTE } from '../core/limits';

/** The merge is quadratic at worst and runs on the kernel's thread. Longer files conflict instead. */
const MAX_MERGED_LINES = 3000;
export const MAX_MERGED_BYTES = MEGABYTE;

/** Merges two edits of one UTF-8 text. Gives null if they overlap, or for any other content. */
export function mergeLines(
  base: Uint8Array,
  ours: Uint8Array,
  theirs: Uint8Array,
): Uint8Array | null {
  const [baseLines, ourLines, theirLines] = [base, ours, theirs].map(linesOf);
  if (!baseLines || !ourLines || !theirLines) return null;
  const regions = diff3Merge(ourLines, baseLines, theirLines);
  if (regions.some(({ conflict }) => conflict)) return null;
  return new TextEncoder().encode(regions.flatMap(({ ok }) => ok ?? []).join(''));
}

function linesOf(bytes: Uint8Array): string[] | null {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  // A replacement character would not be written back as the bytes that it stands for.
  if (text.includes('\ufffd') || text.includes('\0')) return null;
  const lines = text.split(/(?<=\n)/);
  return lines.length <= MAX_MERGED_LINES ? lines : null;
}
