import type { Cell, Table } from '../../core/tables';

// An underscore between letters, as in temp_max, starts no emphasis and is left readable.
const MARKUP = /[\\`*[\]<>|~&]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

function escapeCell(cell: Cell): string {
  return String(cell ?? '')
    .replace(MARKUP, '\\$&')
    .replace(/\r\n?|\n/g, '<br>');
}

function line(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** A GitHub-flavoured table with no final line break. No cell can add markup or a column. */
export function markdownTable({ columns, rows }: Table): string {
  if (columns.length === 0) return '';
  return [
    line(columns.map(({ name }) => escapeCell(name))),
    line(columns.map(({ type }) => (type === 'integer' || type === 'number' ? '---:' : '---'))),
    ...rows.map((row) => line(row.map(escapeCell))),
  ].join('\n');
}
