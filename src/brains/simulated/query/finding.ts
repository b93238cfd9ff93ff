import type { ProfileData, QueryData } from '../../../core/tool-data';
import { countOf } from '../../../core/wording';
import { bold, capitalize, cite, escapeText, joinWords, paragraphs } from '../markdown';
import { columnOf, isCode, labelColumnOf } from './columns';
import { figureTable, formatRows, type NumberStyle } from './figures';
import type { Query, Rank } from './query';
import { COUNT, isSame } from './query';
import { describeFilters, fieldLabel, pluralOf } from './wording';

/** Enough for every state of a country or five years of months. */
const MAX_GROUPS_SHOWN = 60;
/** Whole rows are wide, so fewer fit. */
const MAX_ROWS_SHOWN = 25;
/** More names than this do not fit a sentence. */
const MAX_TIES_NAMED = 4;

const COUNTED = 'number of ';

export interface Outcome {
  query: Query;
  table: ProfileData;
  result: QueryData;
}

/** A lead sentence on one line, then the table. */
export function presentResult(outcome: Outcome): string {
  const { query, result } = outcome;
  const styles = stylesOf(outcome);
  const isSummary = query.measures.length > 0;
  const side = stateSide(query);
  if (isSummary && query.groups.length === 0) return stateFigures(outcome, styles) + side;
  if (result.totalRows === 0) return 'Nothing meets these conditions.';
  const shown = result.rows.slice(0, isSummary ? MAX_GROUPS_SHOWN : MAX_ROWS_SHOWN);
  return paragraphs(
    (isSummary ? leadOfGroups(outcome, styles) : leadOfRows(outcome, styles)) + side,
    figureTable(result.columns, shown, styles),
    shown.length < result.totalRows &&
      `These are the first ${shown.length} of ${countOf(result.totalRows, 'row')}.`,
  );
}

function stateSide({ side }: Query): string {
  if (!side) return '';
  const shown = side.sign === 'negative' ? ', shown without the minus' : '';
  return ` Only rows with a ${side.sign} ${cite(side.column)} count${shown}.`;
}

function stylesOf({ query, table, result }: Outcome): NumberStyle[] {
  const styleOf = (name: string): NumberStyle => (isCode(columnOf(table, name)) ? 'code' : 'exact');
  if (query.measures.length === 0) return result.columns.map(styleOf);
  const keys = [...(query.rank?.within ?? []), ...query.groups];
  return [
    ...keys.map((field) => (field.part ? 'code' : styleOf(field.column))),
    ...query.measures.map((measure) => {
      const isCell =
        measure.aggregate === 'min' || measure.aggregate === 'max' || measure.aggregate === 'last';
      return isCell ? styleOf(measure.field.column) : 'computed';
    }),
  ];
}

function scopeOf({ query, table }: Outcome): string {
  if (query.filters.length === 0) return '';
  return ` where ${escapeText(describeFilters(query.filters, table))}`;
}

function stateRowCount(outcome: Outcome, count: number): string {
  return `The table has ${bold(countOf(count, 'row', outcome.query.noun ?? 'rows'))}${scopeOf(outcome)}.`;
}

function stateFigures(outcome: Outcome, styles: NumberStyle[]): string {
  const { query, result } = outcome;
  if (isSame(query.measures, [COUNT])) return stateRowCount(outcome, Number(result.rows[0]?.[0]));
  const [figures = []] = formatRows(result.rows, styles);
  const [only, other] = query.measures;
  if (only?.aggregate === 'distinct' && !other) {
    const label = only.field.part === 'day' ? 'day' : fieldLabel(only.field);
    const things = figures[0] === '1' ? label : `different ${pluralOf(label)}`;
    return `The table has ${bold(figures[0] ?? '')} ${escapeText(things)}${scopeOf(outcome)}.`;
  }
  const statements = result.columns.map((label, index) => {
    const figure = result.rows[0]?.[index] === null ? 'not known' : bold(figures[index] ?? '');
    return `the ${escapeText(label)} is ${figure}`;
  });
  const scope = scopeOf(outcome).trim();
  return capitalize(`${scope && `${scope}, `}${joinWords(statements)}.`);
}

function leadOfGroups(outcome: Outcome, styles: NumberStyle[]): string {
  const { query, result } = outcome;
  const { rank, groups } = query;
  const subject = escapeText(joinWords(groups.map(fieldLabel)));
  if (rank?.within.length)
    return leadWithin(rank, subject, result.columns[groups.length + rank.within.length]);
  const count = bold(countOf(result.totalRows, 'group'));
  if (!rank && query.thresholds.length > 0)
    return `By ${subject}, the condition holds for ${count}.`;
  const cells = formatRows(result.rows, styles);
  const entries = result.rows.flatMap((row, index) => {
    const value = row[groups.length] ?? null;
    const name = cells[index]?.slice(0, groups.length).join(' / ') ?? '';
    return value === null ? [] : { value, name, figure: cells[index]?.[groups.length] ?? '' };
  });
  const isPartial = result.rows.length < result.totalRows;
  if (isPartial || entries.length === 0) return `By ${subject}, there are ${count}.`;
  const label = escapeText(result.columns[groups.length] ?? '');
  if (rank) return `${stateExtreme(entries, rank.descending, label)}.${stateTies(rank, result)}`;
  const [only] = entries;
  if (only && entries.every(({ value }) => value === only.value)) {
    const who = entries.length === 1 ? bold(only.name) : `every ${subject}`;
    return `The ${label} is ${bold(only.figure)} for ${who}.`;
  }
  return `${stateExtreme(entries, true, label)}; ${stateExtreme(entries, false, label.startsWith(COUNTED) ? label : '')}.`;
}

function leadOfRows(outcome: Outcome, styles: NumberStyle[]): string {
  const { query, table, result } = outcome;
  const { rank } = query;
  const count = bold(countOf(result.totalRows, 'row'));
  if (!rank) return stateRowCount(outcome, result.totalRows);
  if (!rank.column) return `These are the ${rank.descending ? 'last' : 'first'} ${count}.`;
  if (rank.within.length > 0)
    return leadWithin(rank, rank.count === 1 ? 'row' : 'rows', rank.column);
  const key = result.columns.indexOf(rank.column);
  const label = labelColumnOf(table);
  const named = result.columns.indexOf(label?.name ?? '');
  const prefix = label?.type === 'integer' ? `${label.name} ` : '';
  const entries = formatRows(result.rows, styles).map((cells, index) => ({
    value: result.rows[index]?.[key] ?? 0,
    name: named === key || named < 0 ? '' : `${prefix}${cells[named]}`,
    figure: cells[key] ?? '',
  }));
  return `${stateExtreme(entries, rank.descending, escapeText(rank.column))}.${stateTies(rank, result)}`;
}

function leadWithin(rank: Rank, subject: string, label = ''): string {
  const within = escapeText(joinWords(rank.within.map(fieldLabel)));
  const top = `${rank.descending ? 'top' : 'bottom'} ${rank.count} ${subject}`;
  return `The ${top} by ${escapeText(label)} within each ${within}, ties included:`;
}

interface Entry {
  value: string | number | boolean;
  name: string;
  figure: string;
}

function stateExtreme(entries: Entry[], isHighest: boolean, label: string): string {
  const best = entries.reduce((kept, entry) =>
    (isHighest ? entry.value > kept.value : entry.value < kept.value) ? entry : kept,
  );
  const tied = entries.filter(({ value }) => value === best.value);
  const [high, low] =
    typeof best.value === 'string' ? ['latest', 'earliest'] : ['highest', 'lowest'];
  const end = isHighest ? high : low;
  const place = label.startsWith(COUNTED)
    ? `${isHighest ? 'most' : 'fewest'} ${label.slice(COUNTED.length)}`
    : `${end} ${label}`.trim();
  const figure = bold(best.figure);
  if (tied.length === 1) {
    return best.name
      ? `${bold(best.name)} has the ${place}, ${figure}`
      : `The ${place} is ${figure}`;
  }
  const isNamed = best.name !== '' && tied.length <= MAX_TIES_NAMED;
  const names = isNamed
    ? joinWords(tied.map(({ name }) => bold(name)))
    : countOf(tied.length, 'entry', 'entries');
  return `${names} tie for the ${place}, ${figure}`;
}

function stateTies(rank: Rank, { totalRows }: QueryData): string {
  if (totalRows <= rank.count) return '';
  return ` Because of the tie for place ${rank.count}, the result has ${countOf(totalRows, 'row')}.`;
}
