import fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeNoise } from './float-noise';

test.each([
  [1225.9999999999986, 1226],
  [-0.30000000000000004, -0.3],
  [100000.00000133288, 100000],
  [100.1 - 100, 0.1],
  [3.0000000000000004e-9, 3e-9],
  [12345678901.230045, 12345678901.23],
])('%d is noise around %d', (noisy, clean) => {
  expect(removeNoise(noisy)).toBe(clean);
});

test.each([
  1 / 3,
  2 / 3,
  Math.PI,
  1.000000000001,
  1000000000000.01,
  123456789012.345,
  5e-324,
  2 ** 60,
])('%d is left alone', (value) => {
  expect(removeNoise(value)).toBe(value);
});

test('no value moves by more than five parts in 100 billion', () => {
  const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
  fc.assert(
    fc.property(
      doubles,
      (value) => Math.abs(removeNoise(value) - value) <= Math.abs(value) * 5.1e-11,
    ),
  );
});

test('a sum of amounts of money comes out in whole cents', () => {
  const amounts = fc.array(fc.integer({ min: 1, max: 1e8 }), { maxLength: 500, size: 'max' });
  fc.assert(
    fc.property(amounts, (cents) => {
      const sum = cents.reduce((total, amount) => total + amount / 100, 0);
      expect(removeNoise(sum)).toBe(cents.reduce((total, amount) => total + amount, 0) / 100);
    }),
  );
});
