import { expect, test } from 'vitest';
import { KEYS } from './keys';
import { createMemoryStore } from './memory-store';
import { Vault } from './vault';

test('a stored secret opens again, under a key that cannot be exported', async () => {
  const store = createMemoryStore();
  const vault = await Vault.open(store);
  await store.write(await vault.writesToSet('provider', 'the-secret'));

  expect((await Vault.open(store)).get('provider')).toBe('the-secret');
  expect((await store.get<CryptoKey>(KEYS.vaultKey))?.extractable).toBe(false);
});
