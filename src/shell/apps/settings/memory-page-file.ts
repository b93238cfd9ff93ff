import { Refusal } from '../../../core/errors';
import type { ChangeRef } from '../../../core/kernel-api';
import { MEGABYTE } from '../../../core/limits';
import { formatSize } from '../../../core/wording';
import { MEMORY_PATH, mergeMemory } from '../../../formats/memory';
import { readBlob } from '../../state/blobs';
import { kernel } from '../../state/kernel';
import { currentFiles } from '../../state/workspace';

/** Several times what `remember` fills. A text box slows down with more. */
const MAX_SHOWN_BYTES = MEGABYTE;

/** Takes the file's hash, or undefined when there is no file. */
export async function readMemory(
  hash: string | null | undefined,
): Promise<{ text: string; isUtf8: boolean }> {
  if (hash === undefined) return { text: '', isUtf8: true };
  if (hash === null) throw new Refusal('~/Memory.md is a folder. Rename it in Files.');
  const bytes = await readBlob(hash);
  if (bytes.length > MAX_SHOWN_BYTES) {
    throw new Refusal(`~/Memory.md is over ${formatSize(MAX_SHOWN_BYTES)}. Rename it in Files.`);
  }
  const text = (await import('../../../formats/text')).decodeText(bytes);
  return { text, isUtf8: text === new TextDecoder().decode(bytes) };
}

/** Saves a draft that began from `base`, and keeps what others changed since. Gives what to undo. */
export async function saveMemory(base: string, draft: string): Promise<ChangeRef | null> {
  const { text, isUtf8 } = await readMemory(currentFiles().get(MEMORY_PATH)?.hash);
  const merged = mergeMemory(base, draft, text);
  if (merged === text) return null;
  // An edit, unlike a write, also spares an entry that lands while this call is on its way.
  const reply =
    text !== '' && isUtf8
      ? await kernel.callTool('edit_file', { path: MEMORY_PATH, old_text: text, new_text: merged })
      : await kernel.callTool('write_file', { path: MEMORY_PATH, content: merged });
  if (!reply.ok) throw new Refusal(`The memory was not changed. ${reply.text}`);
  return reply.change;
}
