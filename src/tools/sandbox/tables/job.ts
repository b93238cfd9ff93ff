import type { Cell } from '../../../core/tables';

/** A table in the workspace. The program fetches its content by hash. */
export interface TableSource {
  path: string;
  hash: string;
  sheet: string | null;
  keepTotals?: boolean | undefined;
}

export interface NamedSource extends TableSource {
  /** The table's name in SQL. */
  name: string;
}

export interface DescribeJob {
  kind: 'describe';
  source: TableSource;
}

export interface QueryJob {
  kind: 'query';
  sql: string;
  sources: NamedSource[];
  /** The name of the file to write. Its extension picks the format. */
  saveAs: string | null;
}

export type TablesJob = DescribeJob | QueryJob;

export interface QueryReply {
  columns: string[];
  rows: Cell[][];
  totalRows: number;
  notes: string[];
  file: Uint8Array | null;
}
