import { Refusal } from '../../core/errors';
import { MEGABYTE } from '../../core/limits';
import type { ToolContext } from '../../core/tool';
import type { Network } from '../../core/tool-services';
import { pyodideFolder } from './lock';
import type { Download, Package } from './package';

/** A wheel is held in memory whole, and unpacks to several times its size. */
const MAX_WHEEL_BYTES = 128 * MEGABYTE;

/** Allows 30 MB at half a megabit a second. */
const WHEEL_TIMEOUT_MS = 600_000;

async function sha256Of(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function downloadChecked(
  network: Network,
  url: URL,
  { fileName, sha256 }: Pick<Package, 'fileName' | 'sha256'>,
): Promise<Uint8Array> {
  const limits = { maxBytes: MAX_WHEEL_BYTES, timeoutMs: WHEEL_TIMEOUT_MS };
  const { status, bytes } = await network.request(url.href, limits);
  if (status !== 200) throw new Refusal(`${url.host} answered ${status} for ${fileName}.`);
  if ((await sha256Of(bytes)) !== sha256) {
    throw new Refusal(
      `${fileName} from ${url.host} does not match its SHA-256, so it was not used.`,
    );
  }
  return bytes;
}

export async function downloadFromPyodide(
  wanted: Package,
  { network, settings }: Pick<ToolContext, 'network' | 'settings'>,
): Promise<Download> {
  const url = new URL(wanted.fileName, pyodideFolder(settings));
  return { package: wanted, bytes: await downloadChecked(network, url, wanted) };
}
