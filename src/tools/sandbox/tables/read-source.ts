import { nameOf } from '../../../core/paths';
import type { ProgramHost } from '../../../core/sandbox';
import type { TableReading } from '../../../core/tables';
import { readTable } from '../../../formats/table/read';
import type { TableSource } from './job';

export async function readSource(source: TableSource, host: ProgramHost): Promise<TableReading> {
  const bytes = await host.readBlob(source.hash);
  return readTable(bytes, {
    name: nameOf(source.path),
    sheet: source.sheet ?? undefined,
    keepTotals: source.keepTotals,
  });
}
