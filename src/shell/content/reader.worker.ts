import { expose } from 'comlink';
import type { TableReading } from '../../core/tables';
import { decodeText, isBinary } from '../../formats/text';
import { diffBytes } from '../changes/line-diff';

/** Copying more cells than this to the page would stall it. Agents still read the whole table. */
const MAX_PREVIEW_CELLS = 100_000;

export interface TableStart extends TableReading {
  totalRows: number;
}

async function readTableStart(
  bytes: Uint8Array,
  name: string,
  sheet: string | undefined,
): Promise<TableStart> {
  const { readTable } = await import('../../formats/table/read');
  const table = await readTable(bytes, { name, sheet });
  const rows = table.rows.slice(0, Math.ceil(MAX_PREVIEW_CELLS / table.columns.length));
  return { ...table, rows, totalRows: table.rows.length };
}

/** Null for a file that is not text. */
function readText(bytes: Uint8Array): string | null {
  return isBinary(bytes) ? null : decodeText(bytes);
}

const reader = { diffBytes, readText, readTableStart };
export type Reader = typeof reader;

expose(reader);
