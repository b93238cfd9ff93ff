import { expect, test } from 'vitest';
import { parseAmount, parseTokens, writeAmount } from './amounts';

test.each([
  ['128,000', 128_000],
  [' 128k ', 128_000],
  ['1.5M', 1_500_000],
  ['$2.50', 2.5],
  ['.5', 0.5],
  ['0', 0],
  ['', null],
])('reads %j as people mean it', (typed, amount) => {
  expect(parseAmount('Price', typed)).toBe(amount);
});

test.each(['1,5', '0,500', '-2', 'two', '$', 'k', '1.000.000'])('refuses %j by name', (typed) => {
  expect(() => parseAmount('Price', typed)).toThrow('Price must be a number');
});

test('a count of tokens with a point between thousands is refused, not read as 128', () => {
  expect(() => parseTokens('Context size', '128.000', 1024)).toThrow('at least 1,024');
});

test.each([0.075, 1_048_576, 0])('%d survives being shown in a field', (amount) => {
  expect(parseAmount('Price', writeAmount(amount))).toBe(amount);
});
