// The two sides of a difference, small enough to send to the page.

import { MEGABYTE } from '../../core/limits';
import { extensionOf } from '../../core/paths';
import type { Version } from '../../core/requests/verification';
import { formatSize } from '../../core/wording';

/** Shows a difference in its table or its paragraph. */
const LEAD_LENGTH = 300;
const EXCERPT_LENGTH = 2000;

/** Several times the size of a chart. */
const MAX_PICTURE_BYTES = 2 * MEGABYTE;
const PICTURE_EXTENSIONS = new Set(['svg', 'png', 'jpg', 'jpeg', 'webp']);

export interface Content {
  hash: string;
  /** Null when the record does not hold it. */
  bytes: Uint8Array | null;
}

export function textVersions(
  recorded: string,
  fresh: string,
): { recorded: Version; fresh: Version } {
  let shared = 0;
  while (shared < recorded.length && recorded[shared] === fresh[shared]) shared++;
  const lead = Math.max(0, shared - LEAD_LENGTH);
  const lineStart = recorded.indexOf('\n', lead) + 1;
  const start = lead > 0 && lineStart > 0 && lineStart <= shared ? lineStart : lead;
  const excerpt = (text: string): Version => {
    const end = start + EXCERPT_LENGTH;
    return {
      text: `${start > 0 ? '…\n' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`,
    };
  };
  return { recorded: excerpt(recorded), fresh: excerpt(fresh) };
}

/** Null for what is not UTF-8 text. */
export function textOf(bytes: Uint8Array | null | undefined): string | null {
  if (!bytes || bytes.includes(0)) return null;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

export function fileVersions(
  path: string,
  recorded: Content | null,
  fresh: Content | null,
  mask: (text: string) => string,
): { recorded: Version | null; fresh: Version | null } {
  const [before, after] = [textOf(recorded?.bytes), textOf(fresh?.bytes)];
  const texts = textVersions(mask(before ?? ''), mask(after ?? ''));
  const complete = (content: Content | null, text: Version | null): Version | null => {
    if (!content) return null;
    const { hash, bytes } = content;
    const facts = `${bytes ? formatSize(bytes.length) : 'Not in the record'}\nSHA-256 ${hash}`;
    const isPicture =
      bytes && bytes.length <= MAX_PICTURE_BYTES && PICTURE_EXTENSIONS.has(extensionOf(path));
    return { ...(text ?? { text: facts }), ...(isPicture && { picture: bytes }) };
  };
  return {
    recorded: complete(recorded, before === null ? null : texts.recorded),
    fresh: complete(fresh, after === null ? null : texts.fresh),
  };
}
