import type { DuckDBConnection } from '@duckdb/duckdb-wasm/blocking';
import type { Cell, ColumnType } from '../../../core/tables';
import { removeNoise } from './float-noise';

export interface ResultColumn {
  name: string;
  /** As DuckDB spells it, such as `DECIMAL(18,3)` or `VARCHAR[]`. */
  sqlType: string;
}

export interface ReadOptions {
  columns: ResultColumn[];
  limit: number;
  isExact(value: number): boolean;
}

export function columnTypeOf(sqlType: string): ColumnType {
  if (/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/.test(sqlType)) return 'integer';
  if (/^(DOUBLE|FLOAT|DECIMAL\(\d+,\d+\))$/.test(sqlType)) return 'number';
  if (/^TIMESTAMP(_S|_MS|_NS| WITH TIME ZONE)?$/.test(sqlType)) return 'datetime';
  if (sqlType === 'DATE') return 'date';
  return sqlType === 'BOOLEAN' ? 'boolean' : 'text';
}

/** For results whose columns are all text, doubles or booleans, which Arrow hands over as they are. */
export function selectRows(database: DuckDBConnection, sql: string): Cell[][] {
  const result = database.query(sql);
  const rows = Array.from({ length: result.numRows }, (): Cell[] => []);
  for (let index = 0; index < result.numCols; index++) {
    let row = 0;
    for (const cell of result.getChildAt(index) ?? []) rows[row++]?.push(cell);
  }
  return rows;
}

/** A table's first rows as JSON values. NaN and the infinities become null. */
export function readCells(
  database: DuckDBConnection,
  table: string,
  options: ReadOptions,
): Cell[][] {
  const list = options.columns.map(
    ({ sqlType }, index) => `${transferForm(sqlType, index)} AS c${index}`,
  );
  const rows = selectRows(
    database,
    `SELECT ${list.join(', ')} FROM ${table} LIMIT ${options.limit}`,
  );
  for (const [index, { sqlType }] of options.columns.entries()) {
    if (!['integer', 'number'].includes(columnTypeOf(sqlType))) continue;
    for (const row of rows) row[index] = numberCell(row[index] ?? null, sqlType, options);
  }
  return rows;
}

/** DuckDB's own text is exact for every type, the nested and the 128-bit ones too. */
function transferForm(sqlType: string, index: number): string {
  const column = `#${index + 1}`;
  if (sqlType === 'DOUBLE' || sqlType === 'BOOLEAN') return column;
  if (columnTypeOf(sqlType) === 'datetime') return `${column}::TIMESTAMP::VARCHAR`;
  return `${column}::VARCHAR`;
}

function numberCell(cell: Cell, sqlType: string, options: ReadOptions): Cell {
  if (cell === null) return null;
  // Adding zero turns -0, which JSON cannot hold, into 0.
  const value = Number(cell) + 0;
  if (sqlType === 'DOUBLE' || sqlType === 'FLOAT') {
    if (!Number.isFinite(value)) return null;
    return options.isExact(value) ? value : removeNoise(value);
  }
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? cell : value;
}
