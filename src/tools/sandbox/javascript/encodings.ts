// The encodings that Node's `Buffer` and `fs` take, as Node treats them.

const latin1 = {
  encode: (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0)),
  decode: (bytes: Uint8Array): string =>
    Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''),
};

const utf8 = {
  encode: (text: string): Uint8Array => new TextEncoder().encode(text),
  decode: (bytes: Uint8Array): string =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
};

const base64 = {
  encode: (text: string): Uint8Array => latin1.encode(atob(text)),
  decode: (bytes: Uint8Array): string => btoa(latin1.decode(bytes)),
};

const hex = {
  encode: (text: string): Uint8Array =>
    Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)),
  decode: (bytes: Uint8Array): string =>
    Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
};

const ENCODINGS = new Map(Object.entries({ utf8, 'utf-8': utf8, latin1, base64, hex }));

export function encodingNamed(name: string): typeof utf8 {
  const encoding = ENCODINGS.get(name.toLowerCase());
  if (encoding) return encoding;
  throw new Error(
    `Unknown encoding "${name}". Use utf8, latin1, base64 or hex, or read any other with TextDecoder.`,
  );
}
