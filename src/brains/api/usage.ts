import type { LanguageModelV3Usage } from '@ai-sdk/provider';
import type { Price } from '../../core/providers';
import type { Usage } from '../../core/schemas/events';

export interface Billing {
  price?: Price | undefined;
  cacheWriteFactor?: number | undefined;
  /** The provider's own figure, which wins over the price. */
  dollars?: number | undefined;
}

/** Null when the server told nothing. */
export function toUsage(
  { inputTokens, outputTokens }: LanguageModelV3Usage,
  billing: Billing,
): Usage | null {
  if (inputTokens.total === undefined) return null;
  const cached = inputTokens.cacheRead ?? 0;
  const usage = {
    input: inputTokens.total,
    output: outputTokens.total ?? 0,
    ...(cached > 0 && { cached }),
  };
  const dollars = billing.dollars ?? costOf(usage, inputTokens.cacheWrite ?? 0, billing);
  return dollars === undefined ? usage : { ...usage, dollars };
}

/** Cached tokens with no price of their own count in full, so that a budget errs on the safe side. */
function costOf(
  { input, output, cached = 0 }: Usage,
  written: number,
  { price, cacheWriteFactor = 1 }: Billing,
): number | undefined {
  if (!price) return undefined;
  const fresh = (input - cached - written + written * cacheWriteFactor) * price.input;
  return (fresh + cached * (price.cachedInput ?? price.input) + output * price.output) / 1e6;
}
