import type { ProfileData, QueryData } from '../../../core/tool-data';
import { call } from '../calls';
import { TABLE } from '../query/sql';
import type { Job } from '../replay';

/** `path`, or `path#Sheet` when the workbook has a choice of sheets. */
export function referenceOf({ path, sheet, sheets }: ProfileData): string {
  return sheets.length > 1 ? `${path}#${sheet}` : path;
}

export function* describeTable(reference: string): Job<ProfileData> {
  return yield* call<ProfileData>('describe_table', { path: reference });
}

export function* runSql(
  table: ProfileData,
  sql: string,
  saveAs: string | null = null,
): Job<QueryData> {
  const args = { sql, tables: { [TABLE]: referenceOf(table) } };
  return yield* call<QueryData>('query_table', saveAs ? { ...args, save_as: saveAs } : args);
}

/** A copy keeps the file's total rows too, which a calculation leaves out. */
export function* copyTable(table: ProfileData, saveAs: string): Job<QueryData> {
  return yield* call<QueryData>('query_table', {
    sql: `SELECT * FROM ${TABLE}`,
    tables: { [TABLE]: referenceOf(table) },
    save_as: saveAs,
    keep_total_rows: true,
  });
}
