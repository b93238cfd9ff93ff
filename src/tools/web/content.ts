import { MEGABYTE } from '../../core/limits';
import type { ToolContext } from '../../core/tool';
import type { WebResponse } from '../../core/tool-services';
import { decodeFile, isBinaryFile } from '../files/decode';
import type { WebPage } from './replies';

/** About 125,000 tokens. A result is masked, hashed and stored on the kernel's thread. */
export const MAX_TEXT_LENGTH = 500_000;

/** Most of a page is markup and scripts. */
const MAX_HTML_BYTES = 5 * MEGABYTE;

const TEXT_TYPE = /^text\/|[/+](json|xml)$|^application\/(x-)?(javascript|ndjson|yaml|csv)$/;
const UNTOLD_TYPE = /^$|\/octet-stream$/;

export function mediaTypeOf({ headers }: WebResponse): string {
  return (headers['content-type']?.split(';')[0] ?? '').trim().toLowerCase();
}

export function isHtml(mediaType: string): boolean {
  return mediaType === 'text/html' || mediaType === 'application/xhtml+xml';
}

/** Null for what can be read here. Data is never cut to fit, since a part of a table gives wrong totals. */
export async function whyUnreadable(response: WebResponse): Promise<string | null> {
  const { bytes } = response;
  const type = mediaTypeOf(response);
  const isText = TEXT_TYPE.test(type) || (UNTOLD_TYPE.test(type) && !(await isBinaryFile(bytes)));
  if (!isText) return 'It is not text, so it was saved.';
  const limit = isHtml(type) ? MAX_HTML_BYTES : MAX_TEXT_LENGTH;
  return bytes.length > limit ? 'It is too long to show, so it was saved.' : null;
}

export async function readContent(response: WebResponse, context: ToolContext): Promise<WebPage> {
  const { url } = response;
  const source = await decodeBody(response, context);
  if (!isHtml(mediaTypeOf(response))) return { title: '', url, text: source, notes: [] };
  const { readHtml } = await import('./html/read-html');
  return { ...(await readHtml(source, url, context.signal)), url, notes: [] };
}

/** What declares no encoding is read as a file would be. */
async function decodeBody(response: WebResponse, context: ToolContext): Promise<string> {
  // The sniffer `require`s this ES module. If any part of it is being imported at that moment,
  // Node 20 fails both loads and every later one, so it is loaded to the end first.
  await import('@exodus/bytes/encoding-lite.js');
  const [{ default: findEncoding }, { legacyHookDecode }] = await Promise.all([
    import('html-encoding-sniffer'),
    import('@exodus/bytes/encoding-browser.js'),
  ]);
  const { bytes, headers } = response;
  const declared = findEncoding(bytes, {
    xml: !isHtml(mediaTypeOf(response)),
    transportLayerEncodingLabel: /;\s*charset="?([^";\s]+)/i.exec(
      headers['content-type'] ?? '',
    )?.[1],
    defaultEncoding: '',
  });
  return declared ? legacyHookDecode(bytes, declared) : decodeFile(bytes, context);
}
