import { displayPath } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import type { ToolOutput } from '../../core/tool';
import type { ListingData } from '../../core/tool-data';
import { formatSize } from '../../core/wording';
import { toListedFile } from './nodes';
import { fitRows, MAX_CARD_ROWS } from './rows';

/** Enough for a crowded Downloads folder, and under a megabyte in the log. */
export const MAX_LISTED_ENTRIES = 5000;

/** Rows carry whole paths, which a model can pass to another tool as they are. */
export function presentListing(root: string, nodes: FileNode[], summary: string): ToolOutput {
  const total = nodes.length;
  const entries = nodes.slice(0, MAX_LISTED_ENTRIES).map(toListedFile);
  const rows = fitRows(
    entries.map(({ path, kind, size }) =>
      kind === 'folder' ? `${displayPath(path)}/` : `${displayPath(path)}  (${formatSize(size)})`,
    ),
  );
  const cut = `Only the first ${rows.length} are shown. Find the others with a narrower glob.`;
  return {
    text: [summary, ...(rows.length < total ? [cut] : []), ...rows].join('\n'),
    summary,
    data: { path: root, entries, total } satisfies ListingData,
    view: { kind: 'tree', root, entries: entries.slice(0, MAX_CARD_ROWS), total },
  };
}
