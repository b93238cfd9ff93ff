// The places in SQL or code where a date, a bound or a name is written.

import type { ParameterKind } from '../../../core/requests/reruns';
import type { ColumnProfile } from '../../../core/tool-data';
import { isDate, isYear } from '../../simulated/query/columns';
import { MONTHS } from '../../simulated/query/query';
import { isValid } from '../parameters';
import { monthNames, pad } from '../periods';
import type { Survey, Use } from '../recipe';
import { type Comparison, codeAt, comparisonAt, isLiteral, lookupTokens } from './comparisons';
import { cannotQuote, type Language, type Token, tokenize } from './tokens';

export interface Site extends Use {
  start: number;
  end: number;
  /** The source that takes its place for another value. */
  write(value: string): string;
}

const PERIOD = /^(\d{4}-(?:Q[1-4]|\d\d(?:-\d\d)?))([ T]\d\d:[\d:.]+Z?|-?%?)$/;
const YEAR_PART = /year|^%Y$/i;
const MONTH_PART = /month|^%m$/i;
const OTHER_PART = /day|hour|minute|week|^%[^m]$/i;
const MONTH_DIGITS = /^(%?[-./]|)(\d\d)([-./]?)(\d{4})?(%?)$/;
const CUTTING = /^(slice|substr|substring|split)$/;
const FOLDING = /^(lower|tolowercase|casefold|upper|touppercase)$/i;
const LIMIT_NAME = /threshold|cutoff|^(min|max)(imum)?_?[a-z]/i;
/** A string that holds a condition of its own, as pandas and SQLite take. */
const NESTED = /(?:[=<>]|\b(?:between|in|like)\b) ?\(?(?:['"]|\d)/i;

export function findSites(source: string, language: Language, tables: Survey[]): Site[] {
  const tokens = tokenize(source, language);
  const lookups = language === 'sql' ? lookupTokens(tokens) : new Set<Token>();
  const columns = tables.flatMap((table) => table.columns);
  const sites: Site[] = [];
  for (const [index, token] of tokens.entries()) {
    if (!isLiteral(token) || token.start < (sites.at(-1)?.end ?? 0)) continue;
    const built = builtDateAt(tokens, index, language);
    const isSigned = codeAt(tokens, index - 1) === '-' && /[=<>]/.test(codeAt(tokens, index - 2));
    const comparison = comparisonAt(tokens, index - Number(isSigned), index, language);
    const subject = comparison?.subject ?? [];
    const column = columnAmong(subject, columns);
    const found =
      built ??
      (token.kind === 'string'
        ? (readMonth(token, comparison, column, tables) ??
          readString(token, comparison, column, columns, language))
        : readNumber(tokens, index, isSigned, comparison, column, columns));
    if (found && !(lookups.has(token) && !found.value.match(PERIOD))) {
      const role = comparison && comparison.role !== 'set' ? comparison.role : null;
      // A truncated date is no value of its column.
      const isTruncated = subject.some((word) => /trunc/i.test(word));
      const name = (isTruncated ? 'start of period' : column?.name) ?? subject[0] ?? '';
      sites.push({ role, subject: name, isExact: false, ...found });
    } else if (language !== 'sql' && token.kind === 'string' && NESTED.test(token.text)) {
      sites.push(...nestedSites(source, token, tables));
    }
  }
  return sites;
}

type Found = Omit<Site, 'role' | 'subject' | 'isExact'> & Partial<Site>;

function columnAmong(words: string[], columns: ColumnProfile[]): ColumnProfile | undefined {
  const named = words.flatMap(
    (word) => columns.find(({ name }) => name.toLowerCase() === word.toLowerCase()) ?? [],
  );
  // In `month(date)`, both words may be columns.
  return named[0];
}

/** `make_date(2025, 3, 1)` and its like. JavaScript counts months from 0. */
function builtDateAt(tokens: Token[], index: number, language: Language): Found | null {
  const [year, , month, , day] = tokens.slice(index, index + 5);
  const isCall = /^(make_date|date|datetime|timestamp|utc)$/.test(codeAt(tokens, index - 2));
  if (!isCall || year?.kind !== 'number' || month?.kind !== 'number' || day?.kind !== 'number')
    return null;
  const offset = language === 'javascript' ? 1 : 0;
  const value = `${year.text}-${pad(Number(month.text) + offset)}-${pad(Number(day.text))}`;
  const write = (date: string): string =>
    date
      .split('-')
      .map((part, place) => Number(part) - (place === 1 ? offset : 0))
      .join(', ');
  return isValid('date', value)
    ? { kind: 'date', value, start: year.start, end: day.end, write }
    : null;
}

/** The part of a date that a whole number stands for, going by what it is compared with. */
function partOf(value: string, subject: string[], column?: ColumnProfile): ParameterKind | null {
  const names = (part: RegExp): boolean => subject.some((word) => part.test(word));
  const isTime = column && (isDate(column) || isYear(column));
  if (isValid('year', value) && (isTime || names(YEAR_PART))) return 'year';
  if (isValid('month number', value) && names(MONTH_PART)) return 'month number';
  return isValid('quarter number', value) && names(/quarter/i) ? 'quarter number' : null;
}

/** A month as `'March'` beside a date, or the data's own month as `'-03-'` or `'.03.2025'`. */
function readMonth(
  { start, end, text }: Token,
  comparison: Comparison | null,
  column: ColumnProfile | undefined,
  tables: Survey[],
): Found | null {
  if (!comparison || (column && !isDate(column))) return null;
  const kind = 'month number';
  const named = MONTHS.findIndex((_, month) => monthNames(month).includes(text));
  if (column && named >= 0) {
    const isShort = comparison.subject.includes('%b') || text !== MONTHS[named];
    const write = (value: string): string => monthNames(Number(value) - 1)[Number(isShort)] ?? '';
    return { kind, value: String(named + 1), start, end, write };
  }
  const [, head = '', month = '', mark = '', year = '', foot = ''] = MONTH_DIGITS.exec(text) ?? [];
  const [holder] = tables.flatMap(({ months }) =>
    Object.keys(months).filter((name) => months[name]?.[1].slice(5) === month),
  );
  const place = { start, end, ...(holder && !column ? { subject: holder } : {}) };
  if (mark && isValid('month', `${year}-${month}`)) {
    const write = (value: string): string =>
      head + value.slice(5) + mark + value.slice(0, 4) + foot;
    return { kind: 'month', value: `${year}-${month}`, ...place, write };
  }
  // Alone, two digits are a month only as a part that is cut from a date.
  const isCut = comparison.subject.some((word) => CUTTING.test(word));
  const isMonth = head ? mark !== '' : !mark && (column || isCut);
  if (year || !holder || !isMonth || comparison.subject.some((word) => OTHER_PART.test(word)))
    return null;
  const write = (value: string): string => head + pad(Number(value)) + mark + foot;
  return { kind, value: String(Number(month)), ...place, write };
}

function readString(
  { start, end, text, encode }: Token,
  comparison: Comparison | null,
  column: ColumnProfile | undefined,
  columns: ColumnProfile[],
  language: Language,
): Found | null {
  const [, period = '', rest = ''] = PERIOD.exec(text) ?? [];
  const kind = (['date', 'month', 'quarter'] as const).find((each) => isValid(each, period));
  if (kind) return { kind, value: period, start, end, write: (value) => value + rest };
  if (!comparison) return null;
  const { subject, isPattern, role } = comparison;
  const [, digits = '', tail = ''] = /^(\d+)(-?%?)$/.exec(text) ?? [];
  const part = digits && partOf(String(Number(digits)), subject, column);
  if (part) {
    const write = (value: string): string => value.padStart(digits.length, '0') + tail;
    return { kind: part, value: String(Number(digits)), start, end, write };
  }
  const [, head = '', core = text, foot = ''] = (isPattern && /^(%?)(.*?)(%?)$/s.exec(text)) || [];
  const isSame = ({ value }: { value: unknown }): boolean =>
    String(value).toLowerCase() === core.toLowerCase();
  const holder = [column ?? [], columns].flat().find(({ values }) => values.some(isSame));
  const isColumn = language !== 'sql' && columns.some(({ name }) => name === core);
  const isCompared = role !== 'set' && (column?.type === 'text' || language === 'sql');
  if (core.trim() === '' || core.includes('\\') || isColumn || !(holder || isCompared)) return null;
  const folding = subject.find((word) => FOLDING.test(word)) ?? '';
  const fold = (value: string): string =>
    /upper/i.test(folding) ? value.toUpperCase() : folding ? value.toLowerCase() : value;
  return {
    kind: 'text',
    value: folding ? String(holder?.values.find(isSame)?.value ?? core) : core,
    start,
    end,
    isExact: !folding && !isPattern,
    write: (value) => head + encode(fold(value)) + foot,
    ...(holder && !column ? { subject: holder.name } : {}),
  };
}

function readNumber(
  tokens: Token[],
  index: number,
  isSigned: boolean,
  comparison: Comparison | null,
  column: ColumnProfile | undefined,
  columns: ColumnProfile[],
): Found | null {
  const [first, token] = [tokens[index - Number(isSigned)], tokens[index]];
  if (!first || !token) return null;
  const number = Number(token.text.replaceAll('_', '')) * (isSigned ? -1 : 1);
  const subject = comparison?.subject ?? [];
  const offset = subject.some((word) => /^get(UTC)?Month$/.test(word)) ? 1 : 0;
  const value = String(number + offset);
  // The space keeps a minus from joining the sign before it.
  const write = (next: string): string => `${Number(next) < 0 ? ' ' : ''}${Number(next) - offset}`;
  const place = { value, start: first.start, end: token.end, write };
  const part = partOf(value, subject, column);
  if (part) return { kind: part, ...place };
  const isBound =
    comparison?.role === 'set' ? LIMIT_NAME.test(subject[0] ?? '') : column !== undefined;
  // Zero tells signs apart, and is no choice.
  if (isBound) return number === 0 ? null : { kind: 'number', ...place };
  const isDataYear = columns.some(
    (each) =>
      (isDate(each) || isYear(each)) &&
      number >= Number.parseInt(String(each.min), 10) &&
      number <= Number.parseInt(String(each.max), 10) + 1,
  );
  const isYearHere = isDataYear && isValid('year', value) && codeAt(tokens, index - 1) !== 'limit';
  return isYearHere ? { kind: 'year', ...place } : null;
}

function nestedSites(source: string, token: Token, tables: Survey[]): Site[] {
  // Either mark quotes text here, and swapping one for the other moves nothing.
  const raw = source.slice(token.start, token.end);
  const inner = raw.includes("'") ? raw : raw.replaceAll('"', "'");
  return findSites(inner, 'sql', tables)
    .filter(({ role }) => role !== null)
    .map((site) => ({
      ...site,
      start: token.start + site.start,
      end: token.start + site.end,
      write(value): string {
        if (/['"\\]/.test(value)) throw cannotQuote(value);
        return token.encode(site.write(value));
      },
    }));
}
