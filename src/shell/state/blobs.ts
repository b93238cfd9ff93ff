import { Refusal } from '../../core/errors';
import { kernel } from './kernel';

export async function readBlob(hash: string | null): Promise<Uint8Array> {
  const bytes = hash === null ? null : await kernel.readBlob(hash);
  if (!bytes) throw new Refusal('This content is no longer stored in this browser.');
  return bytes;
}
