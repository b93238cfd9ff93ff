// 01/02/2025 is read in the order of the file's own dates, where the file shows one.

import { extensionOf } from '../../../core/paths';
import type { PageData, ProfileData } from '../../../core/tool-data';
import { attempt, dataOf } from '../calls';
import type { Guess } from '../language/draft';
import { MONTHS } from '../query/query';
import type { Job } from '../replay';

const DATE = /(?<![\d/.])(\d{1,2})[/.](\d{1,2})[/.](\d{4})(?!\d)/g;

/** Enough for a statement to reach the 13th of a month. */
const SAMPLE_LINES = 400;

export function hasTypedDate(text: string): boolean {
  return text.search(DATE) >= 0;
}

export function* spellOutDates(
  goal: string,
  table: ProfileData,
): Job<{ goal: string; guesses: Guess[] }> {
  const order = yield* findDateOrder(table);
  const guesses: Guess[] = [];
  if (!order) return { goal, guesses };
  const spelled = goal.replace(DATE, (typed, first: string, second: string, year: string) => {
    const [day, month] = order === 'day' ? [first, second] : [second, first];
    const name = MONTHS[Number(month) - 1];
    if (!name) return typed;
    const date = `${Number(day)} ${name} ${year}`;
    guesses.push({ text: `I read ${typed} as ${date}, ${order} first like the file’s dates.` });
    return date;
  });
  return { goal: spelled, guesses };
}

function* findDateOrder({ path, notes }: ProfileData): Job<string | null> {
  const noted = /Read them (day|month)-first/.exec(notes.join(' '))?.[1];
  if (noted || /^xlsx?$/.test(extensionOf(path))) return noted ?? null;
  const result = yield* attempt('read_file', { path, limit: SAMPLE_LINES });
  if (result.status !== 'ok') return null;
  const dates = [...dataOf<PageData>(result).text.matchAll(DATE)];
  const isDay = (place: number): boolean =>
    dates.some((date) => Number(date[place]) > MONTHS.length);
  if (isDay(1) === isDay(2)) return null;
  return isDay(1) ? 'day' : 'month';
}
