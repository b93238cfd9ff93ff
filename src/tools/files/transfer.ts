import { z } from 'zod';
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files';
import { displayPath, nameOf, resolvePath } from '../../core/paths';
import { defineTool, type Tool, type ToolOutput } from '../../core/tool';
import { countOf } from '../../core/wording';
import { MAX_LISTED_ENTRIES } from './listing';
import { findNode } from './nodes';
import { Pacer } from './pacer';
import { fitRows } from './rows';

const transferSchema = z.object({
  from: z.string().describe('The file or folder, with no wildcards.'),
  to: z.string().describe('The new path. Or a folder, ending in /, to keep the name.'),
});
type Transfer = z.infer<typeof transferSchema>;

export const copy: Tool = defineTool({
  name: 'copy',
  isContained: true,
  description: 'Copy a file or folder. Missing folders are made. Never overwrites.',
  parameters: transferSchema,
  async run(request, { files }): Promise<ToolOutput> {
    const transfer = resolveTransfer(files, request);
    refuseTaken(files, transfer.to);
    files.copy(transfer.from, transfer.to);
    const summary = `Copied ${describeTransfer(transfer)}`;
    return { text: summary, summary };
  },
});

export const move: Tool = defineTool({
  name: 'move',
  isContained: true,
  description:
    'Move or rename files and folders. For one, give from and to. For several, give them all in moves. Missing folders are made. Never overwrites.',
  parameters: transferSchema.partial().extend({
    moves: z
      .array(transferSchema)
      .max(MAX_LISTED_ENTRIES)
      .optional()
      .describe('Done in order. If one fails, nothing moves.'),
  }),
  async run({ from, to, moves = [] }, { files, signal }): Promise<ToolOutput> {
    const requests = chooseMoves(from, to, moves);
    const pacer = new Pacer(signal);
    const done: string[] = [];
    for (const request of requests) {
      if (pacer.isDue()) await pacer.pause();
      const transfer = resolveTransfer(files, request);
      if (transfer.from === transfer.to) continue;
      refuseTaken(files, transfer.to);
      files.move(transfer.from, transfer.to);
      done.push(describeTransfer(transfer));
    }
    return presentMoves(done, requests.length - done.length);
  },
});

/** Some models fill in every argument, so an empty one counts as left out. */
function chooseMoves(
  from: string | undefined,
  to: string | undefined,
  moves: Transfer[],
): Transfer[] {
  if (from && to && moves.length === 0) return [{ from, to }];
  if (!from && !to && moves.length > 0) return moves;
  throw new Refusal('Give either from and to, or moves: [{"from": …, "to": …}].');
}

function resolveTransfer(files: Files, request: Transfer): Transfer {
  const from = findNode(files, request.from).path;
  const to = resolvePath(request.to);
  const isFolder = request.to.endsWith('/') || files.stat(to)?.kind === 'folder';
  return { from, to: isFolder && to !== from ? `${to}/${nameOf(from)}` : to };
}

function refuseTaken(files: Files, path: string): void {
  if (!files.stat(path)) return;
  throw new Refusal(
    `${displayPath(path)} is taken, so nothing was changed. Choose another name, or end "to" with / if it means a new folder.`,
  );
}

function describeTransfer({ from, to }: Transfer): string {
  return `${displayPath(from)} → ${displayPath(to)}`;
}

function presentMoves(done: string[], inPlace: number): ToolOutput {
  const isSingle = done.length === 1;
  const moved = `Moved ${isSingle ? done[0] : countOf(done.length, 'item')}`;
  const summary = inPlace > 0 ? `${moved}; ${inPlace} already in place` : moved;
  if (isSingle) return { text: summary, summary };
  const rows = fitRows(done);
  const rest = rows.length < done.length ? [`…and ${done.length - rows.length} more`] : [];
  return { text: [summary, ...rows, ...rest].join('\n'), summary };
}
