// A label only makes a row a suspect. It is left out when its figures are the sum of other rows,
// or when it cannot be data at all.

import { countOf } from '../../core/wording';
import { readFigures } from './figures';
import { isFilled, type SourceRow } from './grid';
import { isTyped, type Kind } from './kinds';
import { leftOutNotes, listRows } from './notes';
import type { DecimalMark } from './numbers';
import type { KeptRows } from './stray-rows';
import { type FigureReader, findTotals, type Suspect } from './total-evidence';
import { subjectOf, totalLabelOf } from './total-labels';

function mentions(row: SourceRow | undefined, subject: string): boolean {
  return row?.cells.some((cell) => String(cell).toLowerCase() === subject) ?? false;
}

function findSuspects(rows: SourceRow[], kinds: Kind[]): Suspect[] {
  const first = kinds.findIndex((kind) => kind !== 'empty');
  const labelColumns = kinds.flatMap((kind, column) =>
    column === first || kind === 'text' || kind === 'date' ? [column] : [],
  );
  const suspects: Suspect[] = [];
  rows.forEach(({ cells }, index) => {
    const column = labelColumns.find((at) => totalLabelOf(cells[at])) ?? first;
    const isUnlabelled = !labelColumns.some((at) => isFilled(cells[at]));
    const label = isUnlabelled ? 'blank' : totalLabelOf(cells[column]);
    if (!label) return;
    const text = String(cells[column] ?? '');
    const namesItsParts = label === 'qualified' && mentions(rows[index - 1], subjectOf(text));
    suspects.push({ index, label, column, text, namesItsParts, isLast: index === rows.length - 1 });
  });
  return suspects;
}

function figureReader(rows: SourceRow[], kinds: Kind[], marks: DecimalMark[]): FigureReader {
  return (excluded) => {
    const indexes = new Set(excluded.map(({ index }) => index));
    const isPart = (index: number): boolean => !indexes.has(index);
    return marks.flatMap((mark, column) =>
      kinds[column] === 'number' ? [readFigures(rows, column, mark, isPart)] : [],
    );
  };
}

/** "Total Energies" among other firms needs no warning. As the last row it might be a total. */
function deservesWarning({ label, text, namesItsParts, isLast }: Suspect): boolean {
  return label === 'plain' || namesItsParts || (isLast && /total/i.test(text));
}

function doubtNotes(rows: SourceRow[]): string[] {
  if (rows.length === 0) return [];
  return [
    `Kept ${countOf(rows.length, 'row')} with a total's label but not the sum of other rows: ${listRows(rows)}. Any that is a total is counted twice in sums.`,
  ];
}

export function dropTotals(rows: SourceRow[], kinds: Kind[], marks: DecimalMark[]): KeptRows {
  const suspects = rows.length > 1 ? findSuspects(rows, kinds) : [];
  if (suspects.length === 0) return { rows, notes: [] };
  const proven = findTotals(suspects, figureReader(rows, kinds, marks));
  const totals = new Set<number>();
  const doubtful = new Set<number>();
  for (const suspect of suspects) {
    const { index, label, column } = suspect;
    const isOutOfPlace = label !== 'blank' && isTyped(kinds[column]) && rows.length > 2;
    const continuesSummary = label === 'statistic' && totals.has(index - 1);
    if (proven.has(suspect) || label === 'certain' || isOutOfPlace || continuesSummary) {
      totals.add(index);
    } else if (deservesWarning(suspect) && kinds.includes('number')) {
      doubtful.add(index);
    }
  }
  const among = (indexes: Set<number>): SourceRow[] => rows.filter((_, at) => indexes.has(at));
  return {
    rows: rows.filter((_, index) => !totals.has(index)),
    notes: [...leftOutNotes(among(totals), 'total row'), ...doubtNotes(among(doubtful))],
  };
}
