// Files that differ only in when they were written. Atrium's own charts and workbooks hold no date,
// but Python's libraries stamp theirs.

import { MEGABYTE } from '../../core/limits';
import { extensionOf } from '../../core/paths';
import { listZip } from '../mission-files/zip';

/** Both sides are unpacked on the kernel's thread. Larger files must be the same to the byte. */
const MAX_COMPARED_BYTES = 32 * MEGABYTE;

const ARCHIVE_EXTENSIONS = new Set(['xlsx', 'docx', 'pptx', 'zip']);
const OFFICE_PROPERTIES = 'docProps/core.xml';
const OFFICE_STAMP = /(?<=<dcterms:(?:created|modified)[^<>]{0,200}>)[\d:.TZ+-]+/g;

const STAMPS = new Map([
  ['svg', /(?<=<dc:date>)[\d:.TZ+-]+(?=<\/dc:date>)/g],
  ['pdf', /(?<=\/(?:Creation|Mod)Date ?\(D:)[\dZ'+-]+(?=\))/g],
]);

export function hasSameContent(path: string, left: Uint8Array, right: Uint8Array): boolean {
  if (Math.max(left.length, right.length) > MAX_COMPARED_BYTES) return false;
  const extension = extensionOf(path);
  const stamp = STAMPS.get(extension);
  if (stamp) return areEqual(left, right, stamp);
  if (!ARCHIVE_EXTENSIONS.has(extension)) return false;
  const [before, after] = [unpack(left), unpack(right)];
  if (!before || !after || before.size !== after.size) return false;
  return [...before].every(([name, bytes]) => {
    const other = after.get(name);
    return other && areEqual(bytes, other, name === OFFICE_PROPERTIES ? OFFICE_STAMP : null);
  });
}

function areEqual(left: Uint8Array, right: Uint8Array, stamp: RegExp | null): boolean {
  const [before, after] = [left, right].map((bytes) => {
    // One character for each byte, so that no two contents read alike.
    const text = new TextDecoder('latin1').decode(bytes);
    return stamp ? text.replace(stamp, '') : text;
  });
  return before === after;
}

/** Null for a broken or oversized archive, or one with two entries of one name. */
function unpack(archive: Uint8Array): Map<string, Uint8Array> | null {
  try {
    const entries = listZip(archive);
    if (entries.reduce((sum, { size }) => sum + size, 0) > MAX_COMPARED_BYTES) return null;
    const unpacked = new Map(entries.map(({ name, read }) => [name, read()]));
    return unpacked.size === entries.length ? unpacked : null;
  } catch {
    return null;
  }
}
