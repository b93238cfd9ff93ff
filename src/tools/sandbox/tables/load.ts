import type { ProgramHost } from '../../../core/sandbox';
import type { TableReading } from '../../../core/tables';
import { encodeArrow } from './arrow';
import { removeNoise } from './float-noise';
import type { TableSource } from './job';
import { readSource } from './read-source';

export interface LoadedTable extends Omit<TableReading, 'rows'> {
  rowCount: number;
  arrow: Uint8Array;
  /** The file's own numbers that look like float noise, and must come back as they are. */
  exactValues: Set<number>;
}

export type TableLoader = (source: TableSource) => Promise<LoadedTable>;

export async function loadTable(source: TableSource, host: ProgramHost): Promise<LoadedTable> {
  const { rows, ...reading } = await readSource(source, host);
  const exactValues = new Set<number>();
  for (const row of rows) {
    for (const cell of row) {
      if (typeof cell === 'number' && removeNoise(cell) !== cell) exactValues.add(cell);
    }
  }
  const arrow = encodeArrow({ columns: reading.columns, rows });
  return { ...reading, rowCount: rows.length, arrow, exactValues };
}
