export interface Line {
  /** Counts from 1. */
  number: number;
  start: number;
  /** Before the line break. */
  end: number;
  /** After the line break. */
  next: number;
}

/** Lines end in LF, CRLF or, as old Mac exports have it, CR. A final break starts no further line. */
export function* linesOf(text: string): Generator<Line> {
  const breaks = /\r\n?|\n/g;
  for (let number = 1, start = 0; start < text.length; number++) {
    const found = breaks.exec(text);
    const next = found ? breaks.lastIndex : text.length;
    yield { number, start, end: found?.index ?? next, next };
    start = next;
  }
}

/** Steps back from an index that would cut an emoji or another surrogate pair in half. */
export function characterStart(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/** About `length` characters that include `index`, with an ellipsis where more was left out. */
export function excerpt(text: string, index: number, length: number): string {
  const from = Math.max(0, Math.min(index - Math.floor(length / 3), text.length - length));
  const start = characterStart(text, from);
  const end = characterStart(text, from + length);
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}
