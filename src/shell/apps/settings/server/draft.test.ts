import { expect, test } from 'vitest';
import { choiceOf, startDraft, withListed } from './draft';

const saved = {
  id: 'api',
  provider: 'openrouter',
  model: 'large',
  baseUrl: 'https://models.example/v1',
  contextTokens: 200_000,
  price: { input: 0.075, output: 15, cachedInput: 0 },
} as const;

test('a choice that is opened and saved again is the same', () => {
  expect(choiceOf(startDraft('openrouter', saved))).toEqual(saved);
});

test('half a price is refused, since the cost would be too low', () => {
  expect(() => choiceOf({ ...startDraft('openrouter', saved), output: '' })).toThrow('both');
});

test('the list fills empty fields and leaves typed ones', () => {
  const typed = { ...startDraft('openai', undefined), model: 'large', context: '8k' };
  const listed = [{ id: 'large', contextTokens: 200_000, price: { input: 1, output: 2 } }];
  expect(choiceOf(withListed(typed, listed))).toMatchObject({
    contextTokens: 8000,
    price: { input: 1, output: 2 },
  });
});
