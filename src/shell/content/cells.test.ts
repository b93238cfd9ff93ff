import { expect, test } from 'vitest';
import { formatCell } from './cells';

test.each([
  [0.1 + 0.2, '0.3'],
  [1234567.891, '1234567.891'],
  [2012, '2012'],
  [9007199254740991, '9007199254740991'],
  ['00501', '00501'],
  [false, 'false'],
  [null, ''],
])('the cell %j shows as %j', (cell, text) => {
  expect(formatCell(cell)).toBe(text);
});
