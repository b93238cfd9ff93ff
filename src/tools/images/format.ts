export interface ImageFormat {
  mediaType: string;
  /** The usual one first. */
  extensions: [string, ...string[]];
  /** Matches the file's first bytes, written in hexadecimal. */
  signature: RegExp;
}

/** The four that every provider takes. */
export const IMAGE_FORMATS: readonly ImageFormat[] = [
  { mediaType: 'image/png', extensions: ['png'], signature: /^89504e470d0a1a0a/ },
  { mediaType: 'image/jpeg', extensions: ['jpg', 'jpeg'], signature: /^ffd8ff/ },
  { mediaType: 'image/gif', extensions: ['gif'], signature: /^474946383[79]61/ },
  { mediaType: 'image/webp', extensions: ['webp'], signature: /^52494646.{8}57454250/ },
];

export const FORMAT_NAMES = 'PNG, JPEG, GIF or WebP';

const SIGNATURE_BYTES = 12;

/** By content, since names and declared types are often wrong. */
export function formatOf(bytes: Uint8Array): ImageFormat | undefined {
  const start = Array.from(bytes.subarray(0, SIGNATURE_BYTES), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
  return IMAGE_FORMATS.find(({ signature }) => signature.test(start));
}
