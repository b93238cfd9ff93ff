import { Refusal } from '../../../core/errors';

/** A comma is taken only between thousands: `1,5` and `0,500` may be decimals. */
const AMOUNT = /^\$?\s*([1-9]\d{0,2}(?:,\d{3})+|\d*)(\.\d+)?\s*([km]?)$/i;
const SCALES: Record<string, number> = { '': 1, k: 1e3, m: 1e6 };

/** A number as people type it: `128,000`, `128k` or `$2.50`. Null when the field is empty. */
export function parseAmount(label: string, typed: string): number | null {
  if (typed.trim() === '') return null;
  const [, whole = '', decimals = '', scale = ''] = AMOUNT.exec(typed.trim()) ?? [];
  if (whole + decimals === '')
    throw new Refusal(`${label} must be a number, written like 128,000 or 2.50.`);
  return Number(whole.replaceAll(',', '') + decimals) * (SCALES[scale.toLowerCase()] ?? 1);
}

export function parseTokens(label: string, typed: string, least: number): number | null {
  const amount = parseAmount(label, typed);
  if (amount !== null && amount < least)
    throw new Refusal(`${label} must be at least ${writeAmount(least)}.`);
  return amount && Math.round(amount);
}

export function writeAmount(amount: number | null | undefined): string {
  return amount?.toLocaleString('en-US', { maximumFractionDigits: 6 }) ?? '';
}
