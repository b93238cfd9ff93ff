// Spreadsheets count days from an epoch. All arithmetic here is in UTC, which has no daylight
// saving, so that the zone of the machine never moves a date.

const DAY_MILLISECONDS = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);

/** 1 March 1900. Excel counts a 29 February before it, a day that never was. */
const FIRST_TRUE_SERIAL = 61;

/** 1 January 10000. */
const END_SERIAL = 2_958_466;

/** `YYYY-MM-DD HH:MM:SS[.fff]` without a time of midnight, or null outside the calendar. */
export function serialToText(serial: number, uses1904: boolean): string | null {
  if (!(serial >= 0 && serial < END_SERIAL)) return null;
  const days = !uses1904 && serial < FIRST_TRUE_SERIAL - 1 ? serial + 1 : serial;
  const time = (uses1904 ? EPOCH_1904 : EPOCH_1900) + Math.round(days * DAY_MILLISECONDS);
  const text = new Date(time).toISOString().replace('T', ' ');
  return text.replace(/(?:(?: 00:00:00)?\.000)?Z$/, '');
}

/** Null for a day that spreadsheets cannot hold or disagree about. */
export function textToSerial(text: string): number | null {
  const time = Date.parse(text.includes(' ') ? `${text.replace(' ', 'T')}Z` : text);
  const serial = (time - EPOCH_1900) / DAY_MILLISECONDS;
  return serial >= FIRST_TRUE_SERIAL ? serial : null;
}
