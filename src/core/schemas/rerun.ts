import { z } from 'zod';
import { hashSchema } from './files';

export const rerunSchema = z.object({
  /** The mission whose calls are repeated. */
  of: z.string(),
  /** The blob that says what to do. An export leaves it out, since an imported mission never runs. */
  recipe: hashSchema,
  /** Each file or value that it works from, beside what that mission had. Files are `path` or `path#Sheet`. */
  inputs: z.array(z.object({ was: z.string(), now: z.string(), isSame: z.boolean() })),
  parameters: z.array(z.object({ label: z.string(), was: z.string(), now: z.string() })),
  /** The person pressed Run themselves, which is their review of the plan. */
  isReviewed: z.boolean(),
});
export type Rerun = z.infer<typeof rerunSchema>;
