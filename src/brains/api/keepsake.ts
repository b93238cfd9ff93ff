import { z } from 'zod';
import type { Json } from '../../core/json';

export const metadataSchema = z.record(z.string(), z.record(z.string(), z.json())).optional();

/** Text and calls are in the message itself, so these only say where they go. */
const blockSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('reasoning'), text: z.string(), metadata: metadataSchema }),
  z.object({ type: z.literal('text'), length: z.number(), metadata: metadataSchema }),
  z.object({ type: z.literal('call'), metadata: metadataSchema }),
]);
export type Block = z.infer<typeof blockSchema>;

const keepsakeSchema = z.object({
  /** The server and model that gave it. No other may be sent it. */
  source: z.string(),
  /** In the order in which they came, since a signature may cover all that is before it. */
  blocks: z.array(blockSchema),
  /** For the message as a whole. */
  metadata: metadataSchema,
});

/** What a provider needs back with a turn. It travels as the message's `opaque`. */
export type Keepsake = z.infer<typeof keepsakeSchema>;

export function readKeepsake(opaque: Json, source: string): Keepsake | undefined {
  const { data } = keepsakeSchema.safeParse(opaque);
  return data?.source === source ? data : undefined;
}
