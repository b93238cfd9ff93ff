import { expect, test } from 'vitest';
import { formatDuration } from './durations';

test.each([
  [-5, '0 ms'],
  [999.6, '1 s'],
  [3240, '3.2 s'],
  [59_600, '1 min'],
  [125_000, '2 min 5 s'],
  [3_601_000, '1 h'],
  [93_600_000, '1 d 2 h'],
])('%d ms reads %s', (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
});
