import type { AgentState } from '../../core/mission/state';
import { addUsage, NO_USAGE } from '../../core/mission/usage';
import { countOf } from '../../core/wording';

const CENT = 0.01;

/** Less than a cent keeps two digits, so that it does not read as free. */
export function formatDollars(dollars: number): string {
  const digits = dollars > 0 && dollars < CENT ? { maximumSignificantDigits: 2 } : {};
  return dollars.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits });
}

/** "12,400 tokens · $0.03". Null when no model has reported any, as with the built-in brain. */
export function describeUsage(agents: Iterable<Pick<AgentState, 'usage'>>): string | null {
  const parts = [...agents]
    .map(({ usage }) => usage)
    .filter(({ input, output }) => input + output > 0);
  if (parts.length === 0) return null;
  const { input, output, dollars, isEstimate } = parts.reduce(addUsage, NO_USAGE);
  const tokens = `${isEstimate ? 'about ' : ''}${countOf(input + output, 'token')}`;
  if (dollars === undefined) return tokens;
  const isPartial = parts.some((usage) => usage.dollars === undefined);
  return `${tokens} · ${isPartial ? 'at least ' : ''}${formatDollars(dollars)}`;
}
