import { KEYS } from './keys';
import type { Store, StoreWrite } from './store';

interface Sealed {
  nonce: Uint8Array<ArrayBuffer>;
  cipher: ArrayBuffer;
}

/** The size that AES-GCM is specified for. */
const NONCE_BYTES = 12;

/** Secrets by name, encrypted under a key that the browser will use but never reveal. */
export class Vault {
  /** The names whose secret is in memory only. */
  private readonly unsaved = new Set<string>();

  private constructor(
    private readonly key: CryptoKey,
    private readonly secrets: Map<string, string>,
  ) {}

  static async open(store: Store): Promise<Vault> {
    const key =
      (await store.get<CryptoKey>(KEYS.vaultKey)) ??
      (await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, [
        'encrypt',
        'decrypt',
      ]));
    const secrets = new Map<string, string>();
    for (const [record, { nonce, cipher }] of await store.range<Sealed>(KEYS.secrets)) {
      // A damaged secret can be typed again; it must not keep the person from their files.
      const plain = await crypto.subtle
        .decrypt({ name: 'AES-GCM', iv: nonce }, key, cipher)
        .catch(() => null);
      if (plain) secrets.set(record.slice(KEYS.secrets.length), new TextDecoder().decode(plain));
    }
    return new Vault(key, secrets);
  }

  get(name: string): string | null {
    return this.secrets.get(name) ?? null;
  }

  names(): string[] {
    return [...this.secrets.keys()];
  }

  unsavedNames(): string[] {
    return [...this.unsaved];
  }

  values(): string[] {
    return [...this.secrets.values()];
  }

  /** An empty secret removes it. Call `stored` once the writes are. */
  async writesToSet(name: string, secret: string): Promise<StoreWrite[]> {
    if (secret === '') return [[KEYS.secrets + name, undefined]];
    const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const plain = new TextEncoder().encode(secret);
    const cipher = await crypto.subtle.encrypt({ name: 'AES-GCM', iv: nonce }, this.key, plain);
    return [
      [KEYS.vaultKey, this.key],
      [KEYS.secrets + name, { nonce, cipher } satisfies Sealed],
    ];
  }

  /** With `isSaved` false, the writes were those that remove it, and it lasts as long as this vault. */
  stored(name: string, secret: string, isSaved: boolean): void {
    if (isSaved || secret === '') this.unsaved.delete(name);
    else this.unsaved.add(name);
    if (secret === '') this.secrets.delete(name);
    else this.secrets.set(name, secret);
  }
}
