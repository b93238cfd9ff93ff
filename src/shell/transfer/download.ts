import { nameOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import { readBlob } from '../state/blobs';

/** The browser opens the address some time after the click, and gives no sign when it has. */
const ADDRESS_LIFETIME_MS = 60_000;

export async function download({ path, hash }: FileNode): Promise<void> {
  downloadBytes(nameOf(path), await readBlob(hash));
}

export function downloadBytes(name: string, content: Uint8Array): void {
  const bytes = content as Uint8Array<ArrayBuffer>;
  // This type is never run as a page, whatever the file holds.
  const address = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), ADDRESS_LIFETIME_MS);
}
