import { z } from 'zod';
import { TIERS } from '../tiers';

export const tierSchema = z.enum(TIERS);

/** Never holds a key: those live in the vault, under the server's origin. */
export const brainChoiceSchema = z.discriminatedUnion('id', [
  z.object({ id: z.literal('simulated') }),
  z.object({
    id: z.literal('api'),
    provider: z.enum(['openai-compatible']),
    model: z.string().trim().min(1),
    baseUrl: z.url({ protocol: /^https?$/ }),
  }),
]);
export type BrainChoice = z.infer<typeof brainChoiceSchema>;

export const settingsSchema = z.object({ brain: brainChoiceSchema, tier: tierSchema });
export type Settings = z.infer<typeof settingsSchema>;
