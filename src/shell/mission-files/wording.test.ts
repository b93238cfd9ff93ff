import { expect, test } from 'vitest';
import { shortenSource } from './wording';

test('only an address of this very site loses its origin', () => {
  const origin = 'https://atrium.example';
  expect(shortenSource(`${origin}/demos/a.atrium`, origin)).toBe('/demos/a.atrium');
  for (const other of [`${origin}.org/a.atrium`, `${origin}:8080/a.atrium`, 'a.atrium'])
    expect(shortenSource(other, origin)).toBe(other);
});
