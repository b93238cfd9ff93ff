import type { Passage } from '../../core/requests/history';

export interface SearchText {
  place: Passage['place'];
  text: string;
}

/** A passage is two short lines in the list, and the match must be in the first. */
const CONTEXT = { before: 16, after: 60 };

/** The list shows about this much of a goal. */
const SHOWN_GOAL_LENGTH = 40;

/** Letters that people type plain, though Unicode does not split them into a base and a mark. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  '’': "'",
};
const ODD_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

/** Without case and accents. */
export function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(ODD_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

export function wordsOf(query: string): string[] {
  return [...new Set(plain(query).split(/\s+/).filter(Boolean))];
}

/** The shortest start of `text` whose plain form has at least `length` characters. */
function reach(text: string, length: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (plain(text.slice(0, middle)).length < length) low = middle + 1;
    else high = middle;
  }
  return low;
}

function cut({ place, text }: SearchText, word: string): Passage | null {
  const index = plain(text).indexOf(word);
  if (index < 0) return null;
  const start = reach(text, index + 1) - 1;
  const last = reach(text, index + word.length);
  const end = last + (/^\p{M}*/u.exec(text.slice(last))?.[0].length ?? 0);
  const [from, to] = [Math.max(0, start - CONTEXT.before), end + CONTEXT.after];
  const before = text.slice(from, start);
  const after = text.slice(end, to);
  return {
    place,
    before: from > 0 ? `…${before.replace(/^\S*\s|^\p{Cs}/u, '')}` : before,
    match: text.slice(start, end),
    after: to < text.length ? `${after.replace(/\s\S*$|\p{Cs}$/u, '')}…` : after,
  };
}

/** Shows the first word that the start of the goal does not. The goal is the first text. */
export function passageOf(texts: readonly SearchText[], words: readonly string[]): Passage | null {
  const shown = plain(texts[0]?.text.slice(0, SHOWN_GOAL_LENGTH) ?? '');
  const word = words.find((candidate) => !shown.includes(candidate));
  if (word === undefined) return null;
  for (const text of texts) {
    const passage = cut(text, word);
    if (passage) return passage;
  }
  return null;
}
