import { Refusal } from '../../core/errors';

/** Longer than servers take, and than anyone reads in an approval. */
const MAX_ADDRESS_LENGTH = 4000;

/** `localhost:8080` has a port, not a scheme. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i;
const BARE_HOST = /^(localhost|\[[\da-f:]+\]|[^\s./~\\]+(\.[^\s./\\]+)+)(:\d+)?([/?#]|$)/i;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])([:/?#]|$)/i;
const PRIVATE_NAME = /^[^.]*$|^[\d.]+$|\.(localhost|local|internal|intranet|lan|corp|home|arpa)$/;

/** Takes an address as people type it. The fragment is dropped, since it is never sent. */
export function parseWebAddress(typed: string): URL {
  if (typed.length > MAX_ADDRESS_LENGTH) {
    throw new Refusal(`An address can have at most ${MAX_ADDRESS_LENGTH} characters.`);
  }
  const text = withScheme(typed.trim().replace(/^<(.*)>$/, '$1'));
  if (!isWebAddress(text)) {
    throw new Refusal(
      'That is not a web address. Give one that starts with https:// or http://. To open a file of the workspace, use read_file.',
    );
  }
  const url = new URL(text);
  if (url.username || url.password) {
    throw new Refusal('The address cannot hold a user name or a password.');
  }
  url.hash = '';
  return url;
}

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text);
}

/** False for a bare IP address and for names that only a private network knows. */
export function isPublicName({ hostname }: URL): boolean {
  return !PRIVATE_NAME.test(hostname.replace(/\.$/, ''));
}

/** A stray `%` stands for itself. */
export function decodePath(encoded: string): string {
  return (
    new URLSearchParams(`path=${encoded.replace(/[&+]/g, encodeURIComponent)}`).get('path') ?? ''
  );
}

function withScheme(text: string): string {
  if (SCHEME.test(text) || !BARE_HOST.test(text)) return text;
  return `${LOOPBACK.test(text) ? 'http' : 'https'}://${text}`;
}
