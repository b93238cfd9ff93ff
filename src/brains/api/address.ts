import { Refusal } from '../../core/errors';
import type { ProviderId } from '../../core/providers';

const ENDPOINT = /\/(chat\/completions|completions|responses|messages|models)$/;

/** Ollama's own API is at its root, while guides give the address of its OpenAI-compatible one. */
const OLLAMA_ENDPOINT = /\/(v1|api|api\/(chat|generate|tags))$/;

export interface Address {
  provider: ProviderId;
  /** With no slash at the end, and no query. */
  baseUrl: string;
  /** Empty, or starts with `?`. */
  query: string;
  /** What messages call the server. */
  host: string;
}

/** Takes an address as people paste it, also that of one endpoint. */
export function parseAddress(typed: string, provider: ProviderId): Address {
  const text = typed.trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new Refusal(
      'The address must start with http:// or https://, as http://localhost:11434/v1 does.',
    );
  }
  const { origin, host, pathname, search, username, password } = new URL(text);
  if (username || password) {
    throw new Refusal('The address cannot hold a user name or password. Enter the key on its own.');
  }
  const path = pathname
    .split('/')
    .filter(Boolean)
    .map((name) => `/${name}`)
    .join('');
  const base = path.replace(ENDPOINT, '');
  const root = provider === 'ollama' ? base.replace(OLLAMA_ENDPOINT, '') : base;
  return { provider, baseUrl: `${origin}${root}`, query: search, host };
}
