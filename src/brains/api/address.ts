import { Refusal } from '../../core/errors';

export interface Address {
  /** With no slash at the end, and no query. */
  baseUrl: string;
  /** Empty, or starts with `?`. */
  query: string;
  /** What messages call the server. */
  host: string;
}

/** Takes an address as people paste it, also that of one endpoint. */
export function parseAddress(typed: string): Address {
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
  const base = path.replace(/\/(chat\/completions|completions|responses|models)$/, '');
  return { baseUrl: `${origin}${base}`, query: search, host };
}
