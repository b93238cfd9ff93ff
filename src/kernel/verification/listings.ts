// A folder is an input that no record holds whole. What a listing named is all that is known of it,
// so the listing is run again on those names. That shows it to be consistent, and proves nothing more.

import { z } from 'zod';
import type { ListedFile, ToolOutput } from '../../core/tool';
import { MAX_LISTED_ENTRIES } from '../../tools/files/listing';
import type { FinishedCall } from './record';

const LISTING_TOOLS = new Set(['list_dir', 'glob', 'file_info']);

export type Named = Omit<ListedFile, 'name'>;

const namedSchema = z.object({
  path: z.string(),
  kind: z.enum(['file', 'folder']),
  size: z.number(),
});

const listingSchema = z.object({
  path: z.string(),
  entries: z.array(namedSchema).max(MAX_LISTED_ENTRIES),
});

export function isListing({ name }: { name: string }): boolean {
  return LISTING_TOOLS.has(name);
}

/** Null for any other call, and for the totals of a folder, which name no files. */
export function namedBy(call: FinishedCall, { data }: ToolOutput): Named[] | null {
  if (!isListing(call)) return null;
  const listing = listingSchema.safeParse(data).data;
  if (listing) return [{ path: listing.path, kind: 'folder', size: 0 }, ...listing.entries];
  const file = namedSchema.safeParse(data).data;
  return file?.kind === 'file' ? [file] : null;
}
