import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files';
import { MEGABYTE } from '../../core/limits';
import { displayPath, extensionOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import { READABLE_TABLE_EXTENSIONS } from '../../core/tables';
import { formatSize } from '../../core/wording';
import { isBinaryFile } from './decode';

/** Each page decodes the whole file, which at this size takes about two seconds. */
const MAX_TEXT_BYTES = 64 * MEGABYTE;

export async function readTextBytes(files: Files, { path, size }: FileNode): Promise<Uint8Array> {
  const described = `${displayPath(path)} (${formatSize(size)})`;
  const advice = isTable(path)
    ? 'Read it as a table with describe_table and query_table.'
    : 'Only code can open it: use run_python if you have it.';
  if (size > MAX_TEXT_BYTES) {
    throw new Refusal(
      `${described} is over the ${formatSize(MAX_TEXT_BYTES)} that is read as text. ${advice}`,
    );
  }
  const bytes = await files.read(path);
  if (await isBinaryFile(bytes))
    throw new Refusal(`${described} is a binary file, not text. ${advice}`);
  return bytes;
}

function isTable(path: string): boolean {
  return READABLE_TABLE_EXTENSIONS.some((extension) => extension === extensionOf(path));
}
