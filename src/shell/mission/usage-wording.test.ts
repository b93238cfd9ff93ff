import { expect, test } from 'vitest';
import { describeUsage } from './usage-wording';

const idle = { usage: { input: 0, output: 0 } };
const unpriced = { usage: { input: 1000, output: 200, cached: 500 } };
const priced = (dollars: number) => ({ usage: { input: 100, output: 50, dollars } });

test.each([
  ['nothing where no model ran', [idle], null],
  ['no cost where no price is known', [unpriced], '1,200 tokens'],
  ['the sum of the costs', [priced(1.5), priced(0.25), idle], '300 tokens · $1.75'],
  ['a part of the cost as a part', [priced(1.5), unpriced], '1,350 tokens · at least $1.50'],
  ['less than a cent as more than nothing', [priced(0.00042)], '150 tokens · $0.00042'],
])('shows %s', (_, agents, text) => {
  expect(describeUsage(agents)).toBe(text);
});
