// A table in a model's text is refreshed only if every cell of it came from one query's result, row for row.

import type { Tokens } from 'marked';
import type { Cell } from '../../core/tables';
import type { QueryData } from '../../core/tool-data';
import { countOf } from '../../core/wording';
import { escapeText, grid, paragraphs } from '../simulated/markdown';
import type { RecordedCall } from './recipe';

/** How the model wrote a column's numbers. */
interface Style {
  prefix: string;
  suffix: string;
  format: Intl.NumberFormatOptions;
}

export interface Trace {
  call: RecordedCall;
  columns: { index: number; style: Style | null }[];
}

const NUMBER =
  /^([-−]?)([$€£¥]?)([-−]?)(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d+))?( ?[%$€£]| [a-zA-Z°]{1,3})?$/;
/** For a column that the model did not round. */
const MAX_DECIMALS = 6;

const plain = (text: string): string =>
  text
    .replace(/^(\*\*|[*_`])(.*)\1$/, '$2')
    .replace(/\\(.)/g, '$1')
    .trim();

/** Null when no result fits, and when two do. */
export function traceTable({ header, rows }: Tokens.Table, calls: RecordedCall[]): Trace | null {
  const traces = new Map<string, Trace | null>();
  for (const call of calls) {
    const { table } = call;
    if (!table || table.rows.length !== rows.length || rows.length === 0) continue;
    const fits = header.map((_, place) =>
      table.columns.flatMap((_name, index) => {
        const shown = rows.map((row) => plain(row[place]?.text ?? ''));
        const style = styleOf(
          shown,
          table.rows.map((row) => row[index] ?? null),
        );
        return style === undefined ? [] : { index, style };
      }),
    );
    if (fits.some((options) => options.length === 0)) continue;
    // Two columns that held the same values are told apart only by name.
    const named = fits.map((options, place) =>
      options.length === 1
        ? options
        : options.filter(
            ({ index }) =>
              table.columns[index]?.toLowerCase() ===
              plain(header[place]?.text ?? '').toLowerCase(),
          ),
    );
    const isCertain = named.every((options) => options.length === 1);
    const key = JSON.stringify([call.args.sql, call.args.tables]);
    traces.set(key, isCertain ? { call, columns: named.flat() } : null);
  }
  return traces.size === 1 ? ([...traces.values()][0] ?? null) : null;
}

/** Null for text that is shown as it is, and undefined if the cells are not these values. */
function styleOf(shown: string[], values: Cell[]): Style | null | undefined {
  if (!values.some((value) => typeof value === 'number'))
    return values.every((value, row) => String(value ?? '') === shown[row]) ? null : undefined;
  const cells = shown.map((text, row) => {
    const [, minus = '', prefix = '', inner = '', whole, decimals = '', suffix = ''] =
      NUMBER.exec(text) ?? [];
    const number = Number(`${minus || inner ? '-' : ''}${whole?.replaceAll(',', '')}.${decimals}0`);
    const value = values[row];
    const error = typeof value === 'number' ? Math.abs(number - value) : Number.NaN;
    return {
      prefix,
      suffix,
      decimals: decimals.length,
      error,
      isGrouped: text.includes(','),
      number,
    };
  });
  const [first] = cells;
  const isFit = cells.every(
    ({ prefix, suffix, decimals, error }) =>
      error <= 0.500001 / 10 ** decimals && prefix === first?.prefix && suffix === first.suffix,
  );
  if (!first || !isFit) return undefined;
  const decimals = cells.map((cell) => cell.decimals);
  const isRounded = cells.some(({ error }) => error > 1e-9);
  const format = {
    minimumFractionDigits: Math.min(...decimals, MAX_DECIMALS),
    maximumFractionDigits: isRounded ? Math.min(Math.max(...decimals), 20) : MAX_DECIMALS,
    useGrouping: cells.some(({ isGrouped }) => isGrouped),
  };
  return { prefix: first.prefix, suffix: first.suffix, format };
}

/** Null if the new result has other columns, as a pivot may. */
export function refreshTable(
  headers: string[],
  { call, columns }: Trace,
  data: QueryData,
  rename: (name: string) => string,
): string | null {
  const places = (call.table?.columns ?? []).map((name) =>
    data.columns.indexOf(data.columns.includes(rename(name)) ? rename(name) : name),
  );
  if (places.includes(-1) || new Set(places).size !== data.columns.length) return null;
  const rows = data.rows.map((row) =>
    columns.map(({ index, style }) => show(row[places[index] ?? -1] ?? null, style)),
  );
  return paragraphs(
    grid(
      headers,
      rows,
      columns.map(({ style }) => style !== null),
    ),
    rows.length < data.totalRows &&
      `These are the first ${rows.length} of ${countOf(data.totalRows, 'row')}.`,
  );
}

function show(cell: Cell, style: Style | null): string {
  if (typeof cell !== 'number' || !style) return escapeText(String(cell ?? ''));
  const digits = Math.abs(cell).toLocaleString('en-US', style.format);
  return `${cell < 0 ? '-' : ''}${style.prefix}${digits}${style.suffix}`;
}
