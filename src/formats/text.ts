import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { chardet } from 'jschardet';

/** With more candidates, one `€` in a short file is taken for Hebrew or Thai. */
const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

/** Decodes UTF-8, UTF-16 or Windows-1252, and drops a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  // The whole file counts, because its only accent may be in the last line.
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 };
  const { encoding } = chardet.detect(bytes, options);
  // The detector spells `utf-16-le` as Python does, and the decoder as the web does.
  return legacyHookDecode(bytes, encoding?.replace('16-', '16'));
}

export function isBinary(bytes: Uint8Array): boolean {
  return chardet.detect(bytes, { includeEncodings: ENCODINGS }).encoding === null;
}
