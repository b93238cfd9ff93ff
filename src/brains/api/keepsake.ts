import { z } from 'zod';
import type { Json } from '../../core/json';

const metadataSchema = z.record(z.string(), z.record(z.string(), z.json())).optional();

const keepsakeSchema = z.object({
  /** The server and model that gave it. No other may be sent it. */
  source: z.string(),
  reasoning: z.array(z.object({ text: z.string(), metadata: metadataSchema })),
  /** In the order of the turn's calls. */
  calls: z.array(z.object({ metadata: metadataSchema })),
});

/** What a provider needs back with a turn. It travels as the message's `opaque`. */
export type Keepsake = z.infer<typeof keepsakeSchema>;

export function readKeepsake(opaque: Json, source: string): Keepsake | undefined {
  const { data } = keepsakeSchema.safeParse(opaque);
  return data?.source === source ? data : undefined;
}
