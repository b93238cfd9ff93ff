import { excerpt, type Line, linesOf } from './lines';
import type { Pacer } from './pacer';

/** Longer than a paragraph. It bounds the work on one line. */
const MAX_COMPARED_LENGTH = 10_000;

/** Below this share of letter triples in common, a line is no likely source of a misquote. */
const MIN_LIKENESS = 0.5;

/** Enough to copy a corrected passage from. */
const MAX_SHOWN_LENGTH = 2000;

/** The lines that a misquoted passage most likely meant, found by the passage's longest line. */
export async function findNearest(
  text: string,
  passage: string,
  pacer: Pacer,
): Promise<{ line: number; text: string } | null> {
  const passageLines = [...linesOf(passage)];
  const longest = passageLines.reduce((best, line) =>
    lengthOf(line) > lengthOf(best) ? line : best,
  );
  const likest = await findLikestLine(text, triplesOf(passage, longest), pacer);
  if (likest === null) return null;
  const firstLine = Math.max(1, likest - longest.number + 1);
  let start = 0;
  let end = 0;
  for (const line of linesOf(text)) {
    if (pacer.isDue()) await pacer.pause();
    if (line.number >= firstLine + passageLines.length) break;
    if (line.number === firstLine) start = line.start;
    end = line.end;
  }
  return { line: firstLine, text: excerpt(text.slice(start, end), 0, MAX_SHOWN_LENGTH) };
}

async function findLikestLine(
  text: string,
  wanted: Set<string>,
  pacer: Pacer,
): Promise<number | null> {
  let likest: number | null = null;
  let mostShared = wanted.size * MIN_LIKENESS;
  for (const line of linesOf(text)) {
    if (pacer.isDue()) await pacer.pause();
    const shared = [...triplesOf(text, line)].filter((triple) => wanted.has(triple)).length;
    if (shared <= mostShared) continue;
    likest = line.number;
    mostShared = shared;
  }
  return likest;
}

function lengthOf({ start, end }: Line): number {
  return end - start;
}

function triplesOf(text: string, { start, end }: Line): Set<string> {
  const line = text.slice(start, Math.min(end, start + MAX_COMPARED_LENGTH));
  const letters = line.toLowerCase().replace(/\s/g, '');
  const triples = new Set<string>();
  for (let at = 0; at + 3 <= letters.length; at++) triples.add(letters.slice(at, at + 3));
  return triples;
}
