import { expect, test } from 'vitest';
import { formatElapsed } from './elapsed';

test.each([
  [0, '0.00 s'],
  [1259, '1.25 s'],
  [59_999, '59.99 s'],
  [65_000, '1:05'],
  [600_000, '10:00'],
  [3_600_000, '1:00:00'],
  [36_005_000, '10:00:05'],
  [86_400_000 * 3 + 5000, '3 d 0:00:05'],
])('%d ms reads as %s', (milliseconds, text) => {
  expect(formatElapsed(milliseconds)).toBe(text);
});
