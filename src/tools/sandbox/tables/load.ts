import type { ProgramHost } from '../../../core/sandbox';
import type { Column, TableReading } from '../../../core/tables';
import { encodeArrow } from './arrow';
import { removeNoise } from './float-noise';
import type { TableSource } from './job';
import { readSource } from './read-source';
import { foldName, quoteName } from './sql-text';

export interface LoadedTable extends Omit<TableReading, 'rows'> {
  rowCount: number;
  arrow: Uint8Array;
  /** The file's own numbers that look like float noise, and must come back as they are. */
  exactValues: Set<number>;
}

export type TableLoader = (source: TableSource) => Promise<LoadedTable>;

export async function loadTable(source: TableSource, host: ProgramHost): Promise<LoadedTable> {
  const { rows, ...reading } = await readSource(source, host);
  const { columns, notes } = separateNames(reading.columns);
  const exactValues = new Set<number>();
  for (const row of rows) {
    for (const cell of row) {
      if (typeof cell === 'number' && removeNoise(cell) !== cell) exactValues.add(cell);
    }
  }
  return {
    ...reading,
    columns,
    notes: [...reading.notes, ...notes],
    rowCount: rows.length,
    arrow: encodeArrow({ columns, rows }),
    exactValues,
  };
}

/** Renames the later of two columns that SQL would take for one. */
function separateNames(written: Column[]): { columns: Column[]; notes: string[] } {
  const reserved = new Set(written.map((column) => foldName(column.name)));
  const seen = new Set<string>();
  const notes: string[] = [];
  const columns = written.map((column) => {
    const folded = foldName(column.name);
    if (!seen.has(folded)) {
      seen.add(folded);
      return column;
    }
    let copy = 2;
    while (reserved.has(`${folded} (${copy})`)) copy++;
    reserved.add(`${folded} (${copy})`);
    const name = `${column.name} (${copy})`;
    notes.push(
      `The column ${quoteName(column.name)} is called ${quoteName(name)} here, because SQL ignores letter case in names.`,
    );
    return { ...column, name };
  });
  return { columns, notes };
}
