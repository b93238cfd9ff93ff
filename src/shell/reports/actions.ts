import { Refusal } from '../../core/errors';
import { MEGABYTE } from '../../core/limits';
import { nameOf } from '../../core/paths';
import { formatSize } from '../../core/wording';
import { dataAddressOf } from '../content/data-address';
import { readBlob } from '../state/blobs';
import { notify } from '../state/notices';
import { downloadBytes } from '../transfer/download';
import { buildReport, type Report } from './document';
import { printDocument } from './print';

/** Far longer than anyone reads. The text is held several times over on its way out. */
const MAX_REPORT_BYTES = 8 * MEGABYTE;

export interface ReportSource {
  path: string;
  hash: string;
  /** The content of the file at an absolute path, among the files that the report is shown with. */
  hashOf(path: string): string | undefined;
}

export async function saveReport(source: ReportSource): Promise<void> {
  const { html, missing } = await loadReport(source);
  const name = `${nameOf(source.path).replace(/\.[^.]+$/, '')}.html`;
  downloadBytes(name, new TextEncoder().encode(html));
  warnOf(missing);
}

export async function printReport(source: ReportSource): Promise<void> {
  const { html, missing } = await loadReport(source);
  warnOf(missing);
  await printDocument(html);
}

function warnOf(missing: string[]): void {
  const [first] = missing;
  if (first === undefined) return;
  const others = missing.length > 1 ? ` and ${missing.length - 1} more` : '';
  const text = `The report lacks the image ${first}${others}, and says so in its place.`;
  notify({ tone: 'failed', text });
}

async function loadReport({ path, hash, hashOf }: ReportSource): Promise<Report> {
  const bytes = await readBlob(hash);
  if (bytes.length > MAX_REPORT_BYTES)
    throw new Refusal(`A report can be exported up to ${formatSize(MAX_REPORT_BYTES)} of text.`);
  const { decodeText, isBinary } = await import('../../formats/text');
  if (isBinary(bytes)) throw new Refusal(`${nameOf(path)} is not text, so it cannot be exported.`);
  return buildReport(path, decodeText(bytes), { hashOf, loadImage });
}

async function loadImage(hash: string, type: string): Promise<string> {
  const bytes = await readBlob(hash).catch(() => {
    throw new Refusal('its content is not stored');
  });
  const address = await dataAddressOf(bytes, type);
  // This also keeps another kind of file from leaving under an image's name.
  await Object.assign(new Image(), { src: address })
    .decode()
    .catch(() => {
      throw new Refusal('it is not an image that can be shown');
    });
  return address;
}
