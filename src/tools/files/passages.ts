// Finds and replaces passages whatever their line endings, and leaves the text around them as it is.

export interface Span {
  start: number;
  end: number;
}

export function withLineBreak(text: string, lineBreak: string): string {
  return text.replace(/\r\n?|\n/g, lineBreak);
}

/** Each place where the passage starts, also where two overlap. */
export function* findPassages(text: string, passage: string): Generator<Span> {
  const plain = withLineBreak(text, '\n');
  const wanted = withLineBreak(passage, '\n');
  const toStart = createIndexMapper(text);
  const toEnd = createIndexMapper(text);
  for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + 1)) {
    yield { start: toStart(at), end: toEnd(at + wanted.length) };
  }
}

/** `spans` are in order and do not overlap. */
export function replaceSpans(text: string, spans: Span[], replacement: string): string {
  const inserted = withLineBreak(replacement, /\r\n?|\n/.exec(text)?.[0] ?? '\n');
  const kept = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  return [...kept, text.slice(spans.at(-1)?.end ?? 0)].join(inserted);
}

/** Maps rising indexes in the text with LF alone to indexes in `text`. */
function createIndexMapper(text: string): (plainIndex: number) => number {
  let pairsPassed = 0;
  let nextPair = text.indexOf('\r\n');
  return (plainIndex: number): number => {
    while (nextPair >= 0 && nextPair < plainIndex + pairsPassed) {
      pairsPassed++;
      nextPair = text.indexOf('\r\n', nextPair + 2);
    }
    return plainIndex + pairsPassed;
  };
}
