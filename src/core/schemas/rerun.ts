import { z } from 'zod';

export const rerunSchema = z.object({
  /** The mission whose calls are repeated. */
  of: z.string(),
});
export type Rerun = z.infer<typeof rerunSchema>;
