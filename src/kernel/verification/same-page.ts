import { z } from 'zod';
import { MAX_RESULT_TEXT_LENGTH } from '../../core/limits';
import type { ToolOutput } from '../../core/tool';
import { HEADING_LENGTH } from '../../tools/files/read-file';

const cutPageSchema = z.object({
  path: z.string(),
  firstLine: z.int(),
  nextOffset: z.int(),
  nextColumn: z.int(),
});

const argsSchema = z.looseObject({ limit: z.int().optional(), column: z.int().optional() });

/** Where `read_file` ended a page depended on the room that its caller had. This asks for the same extent. */
export function samePage(
  given: unknown,
  recorded: ToolOutput,
): { args: unknown; textBudget: number } | null {
  const page = cutPageSchema.safeParse(recorded.data).data;
  if (!page) return null;
  const args = argsSchema.parse(given);
  const lines = page.nextOffset - page.firstLine;
  if (lines > 0) {
    const limit = Math.min(lines, args.limit ?? lines);
    return { args: { ...args, limit }, textBudget: MAX_RESULT_TEXT_LENGTH };
  }
  const characters = page.nextColumn - (args.column ?? 1);
  return { args, textBudget: characters + page.path.length + HEADING_LENGTH };
}
