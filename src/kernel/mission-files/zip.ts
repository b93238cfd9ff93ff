// Reads a stranger's zip. fflate's `unzipSync` inflates an entry to its true end whatever size it
// declares, which a small file can make take minutes. So the directory is read here, and each entry is streamed.

import { Inflate } from 'fflate';
import { Refusal } from '../../core/errors';
import { countOf } from '../../core/wording';
import { altered, invalid, MAX_ENTRIES, notAMissionFile, quoted, tooLarge } from './format';

const END_SIGNATURE = 0x06054b50;
const END_LENGTH = 22;
const MAX_COMMENT_LENGTH = 0xffff;
const RECORD_SIGNATURE = 0x02014b50;
const RECORD_LENGTH = 46;
const HEADER_LENGTH = 30;
const IN_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;

/** Deflate expands at most 1,032 times, so an entry that lies about its size is caught within 64 MB. */
const INFLATE_STEP = 64 * 1024;

export interface ZipEntry {
  name: string;
  /** As declared. `read` refuses any other. */
  size: number;
  read(): Uint8Array;
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b;
}

/** Inflates nothing. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  if (!isZip(bytes)) throw notAMissionFile(bytes.length === 0 ? 'it is empty' : 'it is not a zip');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = findEnd(view);
  const count = view.getUint16(end + 10, true);
  if (count > MAX_ENTRIES)
    throw tooLarge(`it has more than ${countOf(MAX_ENTRIES, 'entry', 'entries')}`);
  const entries: ZipEntry[] = [];
  let record = plain(view.getUint32(end + 16, true));
  while (entries.length < count) {
    if (record + RECORD_LENGTH > end || view.getUint32(record, true) !== RECORD_SIGNATURE)
      throw altered('its list of entries cannot be read');
    entries.push(entryAt(bytes, view, record));
    const lengths = [28, 30, 32].map((field) => view.getUint16(record + field, true));
    record += lengths.reduce((sum, length) => sum + length, RECORD_LENGTH);
  }
  return entries;
}

function findEnd(view: DataView): number {
  const last = view.byteLength - END_LENGTH;
  for (let end = last; end >= Math.max(0, last - MAX_COMMENT_LENGTH); end--) {
    const isEnd =
      view.getUint32(end, true) === END_SIGNATURE &&
      // A workbook that is stored inside has an end record too, whose offsets are its own.
      (view.getUint32(end + 16, true) + view.getUint32(end + 12, true) === end || end === last);
    if (isEnd) return end;
  }
  throw new Refusal(
    'This mission file is truncated: its end is missing. Download or copy it again.',
  );
}

function plain(field: number): number {
  if (field === IN_ZIP64) throw invalid('it is a Zip64 archive. Use the file as Atrium wrote it');
  return field;
}

function entryAt(bytes: Uint8Array, view: DataView, record: number): ZipEntry {
  const nameStart = record + RECORD_LENGTH;
  const written = bytes.subarray(nameStart, nameStart + view.getUint16(record + 28, true));
  // Some archivers on Windows write backslashes.
  const name = new TextDecoder().decode(written).replaceAll('\\', '/');
  const isEncrypted = (view.getUint16(record + 8, true) & 1) === 1;
  const method = view.getUint16(record + 10, true);
  const packedSize = plain(view.getUint32(record + 20, true));
  const size = plain(view.getUint32(record + 24, true));
  const header = plain(view.getUint32(record + 42, true));

  function read(): Uint8Array {
    if (isEncrypted) throw invalid('it has a password. Zip it again without one');
    if (method !== STORED && method !== DEFLATED)
      throw invalid('it is compressed by a method other than Deflate. Zip it again with that one');
    try {
      const extras = view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
      const start = header + HEADER_LENGTH + extras;
      // No encoder doubles its input. Entries that share a long run of empty blocks would cost time and no size.
      if (packedSize > size * 2 + 64) throw new RangeError('Mostly padding');
      const packed = bytes.subarray(start, start + packedSize);
      const content = method === STORED ? new Uint8Array(packed) : inflate(packed, size);
      if (content.length !== size) throw new RangeError('Not its declared size');
      return content;
    } catch {
      throw altered(`${quoted(name)} does not unpack to the size that it declares`);
    }
  }
  return { name, size, read };
}

/** Throws as soon as there is more than `size`. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  const content = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    content.set(chunk, filled);
    filled += chunk.length;
  });
  for (let start = 0; start < packed.length; start += INFLATE_STEP) {
    const end = start + INFLATE_STEP;
    stream.push(packed.subarray(start, end), end >= packed.length);
  }
  return content.subarray(0, filled);
}
