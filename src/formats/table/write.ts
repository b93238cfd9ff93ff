import Papa from 'papaparse';
import { Refusal } from '../../core/errors';
import { extensionOf, nameOf } from '../../core/paths';
import { type Cell, type Table, WRITABLE_TABLE_EXTENSIONS } from '../../core/tables';
import { guardFormula } from './formula-guard';
import { markdownTable } from './markdown';
import { distinctNames } from './names';

/** Beyond 2^53, a row of digits would be read back as an identifier. */
function formatNumber(value: number): string {
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

function toField(cell: Cell): string {
  if (typeof cell === 'string') return guardFormula(cell);
  return typeof cell === 'number' ? formatNumber(cell) : String(cell ?? '');
}

function toDelimited({ columns, rows }: Table, delimiter: string): string {
  const lines = [columns.map(({ name }) => name), ...rows].map((row) => row.map(toField));
  // Any character that a reader could take for the delimiter is quoted.
  const quotes = (field: string): boolean => /[,;|\t]/.test(field);
  const text = `${Papa.unparse(lines, { delimiter, newline: '\n', quotes })}\n`;
  // Without a byte-order mark Excel garbles accents. Plain ASCII needs none, and is left plain.
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

function toJsonValue(cell: Cell | undefined): string {
  const isNumber = typeof cell === 'number' && Number.isFinite(cell);
  return isNumber ? formatNumber(cell) : JSON.stringify(cell ?? null);
}

/** Built as text, because an object would move a key such as "2012" to the front. */
function toJson({ columns, rows }: Table): string {
  const { names } = distinctNames(columns.map(({ name }) => name));
  const keys = names.map((name) => JSON.stringify(name));
  const records = rows.map(
    (row) => `  {${keys.map((key, index) => `${key}: ${toJsonValue(row[index])}`).join(', ')}}`,
  );
  return records.length === 0 ? '[]\n' : `[\n${records.join(',\n')}\n]\n`;
}

/** The extension of `name` chooses the format. */
export async function writeTable(table: Table, name: string): Promise<Uint8Array> {
  const encoder = new TextEncoder();
  switch (extensionOf(name)) {
    case 'csv':
      return encoder.encode(toDelimited(table, ','));
    case 'tsv':
      return encoder.encode(toDelimited(table, '\t'));
    case 'json':
      return encoder.encode(toJson(table));
    case 'md':
      return encoder.encode(`${markdownTable(table)}\n`);
    case 'xlsx':
      return (await import('./write-workbook')).writeWorkbook(table);
    default:
      throw new Refusal(
        `Cannot save a table as ${nameOf(name)}. Its name must end in .${WRITABLE_TABLE_EXTENSIONS.join(', .')}.`,
      );
  }
}
