import type { MemoryEntry } from '../../formats/memory';

/** Scripts that put no spaces between words, so a word can start anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** A shorter word must match whole, or "a" would find every word that starts with it. */
const MIN_PREFIX_LENGTH = 4;

/** The entries that share a word with the query. Rare words count most, and ties keep their order. */
export function rankEntries(entries: MemoryEntry[], query: string): MemoryEntry[] {
  const scored = entries.map((entry) => ({
    entry,
    text: fold(`${entry.date ?? ''} ${entry.text}`),
    score: 0,
  }));
  for (const word of wordsOf(query)) {
    const needle = needleFor(word);
    const holders = scored.filter(({ text }) => text.includes(needle));
    for (const holder of holders) holder.score += Math.log(1 + entries.length / holders.length);
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((left, right) => right.score - left.score)
    .map(({ entry }) => entry);
}

function wordsOf(query: string): Set<string> {
  const segments = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(fold(query))];
  return new Set(segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment));
}

function needleFor(word: string): string {
  if (UNSPACED.test(word)) return word;
  return word.length < MIN_PREFIX_LENGTH ? ` ${word} ` : ` ${word}`;
}

/** Without case, accents, punctuation or a plural's s, and with a space around each word. */
function fold(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
  return ` ${plain.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')} `.replace(/(?<=\p{L}{3})s /gu, ' ');
}
