import type { Redactor } from '../../substrate/redaction';
import { MAX_UNPACKED_BYTES } from './format';
import { isZip, listZip, type ZipEntry } from './zip';

/** Small enough to decode at once. Pieces overlap by more than any key's length. */
const PIECE_BYTES = 4 * 1024 * 1024;
const OVERLAP_BYTES = 16 * 1024;

/** Whether content holds one of the vault's keys: as UTF-8, as UTF-16, or inside a zip such as a workbook. */
export function holdsKey(bytes: Uint8Array, redactor: Redactor): boolean {
  return spellsKey(bytes, redactor) || (isZip(bytes) && zipsKey(bytes, redactor));
}

function spellsKey(bytes: Uint8Array, redactor: Redactor): boolean {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = bytes.subarray(start, start + PIECE_BYTES + OVERLAP_BYTES);
    // Keys are ASCII, which UTF-16 spells with a zero beside each letter.
    const text = new TextDecoder().decode(piece).replaceAll('\0', '');
    if (redactor.text(text) !== text) return true;
  }
  return false;
}

function zipsKey(bytes: Uint8Array, redactor: Redactor): boolean {
  let room = MAX_UNPACKED_BYTES;
  const hasKey = ({ size, read }: ZipEntry): boolean => {
    if (size > room) return false;
    room -= size;
    return spellsKey(read(), redactor);
  };
  return ifReadable(() => listZip(bytes).some((entry) => ifReadable(() => hasKey(entry))));
}

/** Whatever starts like a zip need not be one, and an entry that cannot be read must not hide the rest. */
function ifReadable(search: () => boolean): boolean {
  try {
    return search();
  } catch {
    return false;
  }
}
