export const MASK = '[key hidden]';

/** Local servers take placeholders such as "none" or "ollama". Masking those would mangle ordinary text. */
const MIN_SECRET_LENGTH = 8;
const LONGER_PLACEHOLDERS = /^(?:lm-?studio|not-needed|anything|placeholder)$/i;

/** Keeps the vault's secrets out of what is logged or sent to a model. */
export class Redactor {
  constructor(private readonly readSecrets: () => readonly string[]) {}

  text(text: string): string {
    return this.secrets().reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  }

  /** Gives plain JSON back unchanged unless it holds a secret. */
  json<Value>(value: Value): Value {
    const secrets = this.secrets();
    if (secrets.length === 0 || value === undefined) return value;
    const whole = JSON.stringify(value);
    if (!secrets.some((secret) => whole.includes(JSON.stringify(secret).slice(1, -1))))
      return value;
    // String literals are matched in the JSON text, so that keys are masked as well as values.
    const masked = whole.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, (literal) =>
      JSON.stringify(this.text(JSON.parse(literal))),
    );
    return JSON.parse(masked);
  }

  /** Splits streamed text into what is safe to log now, and a tail that could be the start of a secret. */
  stream(text: string): { safe: string; held: string } {
    const masked = this.text(text);
    let split = masked.length;
    for (const secret of this.secrets()) {
      for (let start = Math.max(0, masked.length - secret.length); start < split; start++) {
        if (secret.startsWith(masked.slice(start))) split = start;
      }
    }
    return { safe: masked.slice(0, split), held: masked.slice(split) };
  }

  /** Longest first, since one may contain another. */
  private secrets(): string[] {
    return this.readSecrets()
      .filter((secret) => secret.length >= MIN_SECRET_LENGTH && !LONGER_PLACEHOLDERS.test(secret))
      .sort((left, right) => right.length - left.length);
  }
}
