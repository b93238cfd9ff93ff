import { z } from 'zod';

export const forkSchema = z.object({
  parent: z.string(),
  /** The last of the parent's events that the fork shares. */
  seq: z.number(),
  /** Empty when the fork only tries again, or has another brain. */
  instruction: z.string(),
});
export type Fork = z.infer<typeof forkSchema>;
