import { plainCharacters } from './grid';

export type DateOrder = 'day-first' | 'month-first';

export interface Moment {
  /** `YYYY-MM-DD`. */
  date: string;
  /** `HH:MM:SS[.fff]`, as the clock read where it was written. */
  time: string;
  /** Empty for UTC and for a time with no zone. */
  zone: string;
  hasShortYear: boolean;
}

export const MIDNIGHT = '00:00:00';

/** Room for a weekday, a month's name, a time and a zone. It bounds the work of the patterns. */
const MAX_DATE_LENGTH = 64;

/** Excel reads `29` as 2029 and `30` as 1930. */
export const FIRST_SHORT_YEAR = 1930;

const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
const TIME =
  /(?:T|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?|[ECMP][SD]T|CES?T|BST)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d{1,2}|\p{L}+)\2(\d{1,2})$/u;
const YEAR_LAST = /^(\d{1,2})([-/]|\. ?)(\d{1,2})\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(\d{1,2})(?:st|nd|rd|th|er|\.)?[-/ ]?(?:de )?(\p{L}+)\.?,?[-/ ]?(?:de )?(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(\p{L}+)\.?[-/ ](\d{1,2})(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4}|\d\d)$/u;

let monthsByName: Map<string, number> | undefined;

function listMonthNames(): Map<string, number> {
  const months = new Map([
    ['sept', 9],
    ['mrz', 3],
  ]);
  for (const language of MONTH_LANGUAGES) {
    for (const length of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { month: length, timeZone: 'UTC' });
      for (let month = 1; month <= 12; month++) {
        const name = format.format(Date.UTC(2000, month - 1));
        months.set(name.toLowerCase().replace('.', ''), month);
      }
    }
  }
  return months;
}

function monthNumber(month: string): number {
  if (/^\d/.test(month)) return Number(month);
  monthsByName ??= listMonthNames();
  return monthsByName.get(month.toLowerCase()) ?? 0;
}

type Parts = [year: string | undefined, month: string | undefined, day: string | undefined];

function splitDate(text: string, order: DateOrder): Parts | null {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return [yearFirst[1], yearFirst[3], yearFirst[4]];
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [, first, separator, second, year] = yearLast;
    const isVersionNumber = separator === '.' && year?.length === 2 && text.length < 8;
    if (isVersionNumber) return null;
    return order === 'day-first' ? [year, second, first] : [year, first, second];
  }
  const dayFirst = DAY_THEN_NAME.exec(text);
  if (dayFirst) return [dayFirst[3], dayFirst[2], dayFirst[1]];
  const nameFirst = NAME_THEN_DAY.exec(text);
  return nameFirst && [nameFirst[3], nameFirst[1], nameFirst[2]];
}

function pad(value: number | string, length = 2): string {
  return String(value).padStart(length, '0');
}

function formatDate([yearText = '', monthText = '', dayText = '']: Parts): string | null {
  const written = Number(yearText);
  const century = 1900 + written >= FIRST_SHORT_YEAR ? 1900 : 2000;
  const year = yearText.length === 2 ? century + written : written;
  const month = monthNumber(monthText);
  const day = Number(dayText);
  if (year < 1 || month < 1 || month > 12 || day < 1) return null;
  if (day > 28 && day > new Date(Date.UTC(year, month, 0)).getUTCDate()) return null;
  return `${pad(year, 4)}-${pad(month)}-${pad(day)}`;
}

function formatTime(match: RegExpExecArray): string | null {
  const [, hourText, minute = '', second = '00', fraction = '', half] = match;
  const written = Number(hourText);
  if (written > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return null;
  const hour = half ? (written % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : written;
  const milliseconds = fraction.padEnd(3, '0').slice(0, 3);
  return `${pad(hour)}:${minute}:${second}${milliseconds === '000' ? '' : `.${milliseconds}`}`;
}

/** Null unless the whole text is a day that exists. `order` matters only for forms like 1/2/2012. */
export function parseMoment(written: string, order: DateOrder): Moment | null {
  if (written.length > MAX_DATE_LENGTH || !/[\d０-９]{2}/.test(written)) return null;
  const text = plainCharacters(written).replace(WEEKDAY, '');
  const clock = text.includes(':') ? TIME.exec(text) : null;
  const parts = splitDate(clock ? text.slice(0, clock.index) : text, order);
  const date = parts && formatDate(parts);
  const time = clock ? formatTime(clock) : MIDNIGHT;
  if (!date || !time) return null;
  const zone = (clock?.[6] ?? '').replace(/^(?:Z|UTC|GMT)?(?:[+-]00:?(?:00)?$)?/i, '');
  return { date, time, zone, hasShortYear: parts[0]?.length === 2 };
}

/** Whether the text has a form whose reading depends on the order of day and month. */
export function dependsOnOrder(text: string): boolean {
  return /^(?:[a-z]+\.?,? )?\d{1,2}(?:[-/]|\. ?)\d/i.test(plainCharacters(text));
}
