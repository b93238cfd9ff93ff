import { z } from 'zod';
import { Refusal } from '../../core/errors';
import { MAX_RESULT_TEXT_LENGTH } from '../../core/limits';
import type { ScriptReply } from '../sandbox/script/contract';

const text = z.string().max(MAX_RESULT_TEXT_LENGTH);

/** A view of a larger buffer would keep, and perhaps store, all of that buffer. */
const bytes = z.instanceof(Uint8Array).refine((view) => view.length === view.buffer.byteLength);

const replySchema: z.ZodType<ScriptReply> = z.object({
  stdout: text,
  stderr: text,
  result: text.nullable(),
  error: text.nullable(),
  opened: z.array(z.string()),
  missing: z.array(z.string()),
  drive: z.array(
    z.object({
      path: z.string(),
      kind: z.enum(['file', 'folder']),
      origin: z.string().nullable(),
      bytes: bytes.nullable(),
    }),
  ),
});

export function invalidReply(): Refusal {
  return new Refusal('The sandbox gave an invalid reply.');
}

/** The code shares its worker with the program that replies, so it can forge any part of this. */
export function parseReply(reply: unknown): ScriptReply {
  const parsed = replySchema.safeParse(reply);
  if (!parsed.success) throw invalidReply();
  return parsed.data;
}
