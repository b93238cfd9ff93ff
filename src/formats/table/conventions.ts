// `1,234` and `1/2/2012` each have two readings. A column's other values usually settle which;
// failing that the other columns do, and failing that the delimiter. A guess is always stated.

import type { Cell } from '../../core/tables';
import { type DateOrder, dependsOnOrder, parseMoment } from './dates';
import { columnOf, type SourceRow } from './grid';
import type { Kind } from './kinds';
import { type DecimalMark, parseAmount } from './numbers';

export interface Convention<Choice> {
  choice: Choice;
  /** A value that the other choice would read differently, when the file does not settle it. */
  doubt: string | null;
}

interface Evidence<Choice> {
  /** Each choice that some value demands, the most demanded first. */
  demanded: Choice[];
  ambiguous: string | null;
}

type Reader<Choice> = (text: string, choice: Choice) => string | number | undefined;

function gather<Choice>(
  cells: Cell[],
  [first, second]: [Choice, Choice],
  matters: (text: string) => boolean,
  read: Reader<Choice>,
): Evidence<Choice> {
  let [firstCount, secondCount] = [0, 0];
  let ambiguous: string | null = null;
  for (const cell of cells) {
    if (typeof cell !== 'string' || !matters(cell)) continue;
    const [asFirst, asSecond] = [read(cell, first), read(cell, second)];
    if (asFirst === asSecond) continue;
    if (asSecond === undefined) firstCount++;
    else if (asFirst === undefined) secondCount++;
    else ambiguous ??= cell;
  }
  const demanded = [...(firstCount ? [first] : []), ...(secondCount ? [second] : [])];
  return { demanded: secondCount > firstCount ? demanded.reverse() : demanded, ambiguous };
}

function agreedBy<Choice>(evidence: Evidence<Choice>[]): Choice | undefined {
  const choices = new Set(evidence.flatMap(({ demanded }) => demanded));
  return choices.size === 1 ? [...choices][0] : undefined;
}

function cellsOfKind(rows: SourceRow[], kinds: Kind[], wanted: Kind, column: number): Cell[] {
  return kinds[column] === wanted ? columnOf(rows, column) : [];
}

/** Spares the commonest form, such as 12.5, from being parsed twice. */
const PLAIN_DECIMAL = /^-?\d+[.,](?:\d\d?|\d{4,})$/;

function readAmount(text: string, mark: DecimalMark): number | undefined {
  if (PLAIN_DECIMAL.test(text)) return text.includes(mark) ? 0 : undefined;
  return parseAmount(text, mark)?.value;
}

export function decimalMarks(
  rows: SourceRow[],
  kinds: Kind[],
  delimiter: string | undefined,
): Convention<DecimalMark>[] {
  const evidence = kinds.map((_, column) =>
    gather<DecimalMark>(
      cellsOfKind(rows, kinds, 'number', column),
      ['.', ','],
      (text) => /[.,]/.test(text),
      readAmount,
    ),
  );
  // Spreadsheets separate with semicolons where the comma is the decimal mark.
  const customary = delimiter === ';' ? ',' : '.';
  const agreed = agreedBy(evidence);
  return evidence.map(({ demanded: [own, rival], ambiguous }) => {
    if (own) return { choice: own, doubt: rival ? ambiguous : null };
    const choice = agreed ?? customary;
    const isOrdinary = choice === '.' && /^-?[\d.]+%?$/.test(ambiguous ?? '');
    return { choice, doubt: isOrdinary || agreed === customary ? null : ambiguous };
  });
}

/** 1/1, 1/2 … 1/12 in year after year is the first of each month, not twelve days of January. */
function isMonthlySeries(cells: Cell[]): boolean {
  const dates = cells.flatMap((cell) => parseMoment(String(cell), 'day-first')?.date ?? []);
  const years = new Set(dates.map((date) => date.slice(0, 4)));
  return years.size > 1 && dates.every((date) => date.endsWith('-01'));
}

export function dateOrders(
  rows: SourceRow[],
  kinds: Kind[],
  isEuropean: boolean,
): Convention<DateOrder>[] {
  const read: Reader<DateOrder> = (text, order) => parseMoment(text, order)?.date;
  const evidence = kinds.map((_, column) => {
    const cells = cellsOfKind(rows, kinds, 'date', column);
    const distinct = new Set(cells.filter((cell) => dependsOnOrder(String(cell))));
    return gather<DateOrder>([...distinct], ['month-first', 'day-first'], dependsOnOrder, read);
  });
  const agreed = agreedBy(evidence);
  return evidence.map(({ demanded: [own, rival], ambiguous }, column) => {
    if (own) return { choice: own, doubt: rival ? ambiguous : null };
    if (agreed || ambiguous === null) return { choice: agreed ?? 'day-first', doubt: null };
    const isDayFirst =
      isEuropean || /^\d+\./.test(ambiguous) || isMonthlySeries(columnOf(rows, column));
    return { choice: isDayFirst ? 'day-first' : 'month-first', doubt: ambiguous };
  });
}
