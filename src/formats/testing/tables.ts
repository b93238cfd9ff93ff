import { readFileSync } from 'node:fs';
import * as XLSX from '@e965/xlsx';
import { readTable } from '../table/read';

export function readText(text: string, name = 'table.csv') {
  return readTable(new TextEncoder().encode(text), { name });
}

/** Reads values as the second column of a CSV, beside a column of labels. */
export async function readValues(values: string[], { delimiter = ',', name = 'value' } = {}) {
  const lines = values.map((value, index) => `r${index}${delimiter}"${value}"`);
  const { columns, rows, notes } = await readText([`row${delimiter}${name}`, ...lines].join('\n'));
  return { type: columns[1]?.type, values: rows.map((row) => row[1]), notes };
}

export function namesOf({ columns }: { columns: { name: string }[] }) {
  return columns.map(({ name }) => name);
}

export function dataset(name: string) {
  return readFileSync(`node_modules/vega-datasets/data/${name}`);
}

export function makeWorkbook(
  sheets: Record<string, unknown[][]>,
  {
    bookType = 'xlsx',
    edit,
  }: { bookType?: XLSX.BookType; edit?: (book: XLSX.WorkBook) => void } = {},
) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  }
  edit?.(book);
  return new Uint8Array(XLSX.write(book, { type: 'array', bookType }));
}
