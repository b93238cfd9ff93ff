// The little arithmetic that a report does beside its tools, done again here.
// It is kept narrow: any figure is the ratio or the difference of some two numbers.

import { parentOf } from '../../core/paths';
import type { FileChange } from '../../core/schemas/files';
import type { Finding } from '../../runtime/evidence';
import { profileSchema, queryReplySchema } from '../../tools/tables/replies';

const resultSchema = queryReplySchema.transform(({ rows }) => rows);

export function withDerivedNumbers(findings: Finding[]): Finding[] {
  return findings.map((finding) => ({
    ...finding,
    numbers: [...finding.numbers, ...derivedFrom(finding, findings)],
  }));
}

function derivedFrom({ call, output }: Finding, all: Finding[]): number[] {
  if (call.name === 'move') return filesByFolder(call.result?.changes ?? []);
  if (call.name === 'describe_table') {
    const { columns = [], rowCount = 0 } = profileSchema.safeParse(output.data).data ?? {};
    return [columns.reduce((most, { empty }) => Math.max(most, empty), 0) / rowCount];
  }
  if (call.name !== 'query_table') return [];
  const rows = resultSchema.safeParse({ ...(output.data as object), file: null }).data ?? [];
  const last = rows.map((row) => row.at(-1)).filter((cell) => typeof cell === 'number');
  const [first] = last;
  if (first === undefined || !Number.isInteger(first)) return [];
  const hash = call.result?.reads[0]?.hash;
  const rowCounts = all
    .filter(
      ({ call: other }) => other.name === 'describe_table' && other.result?.reads[0]?.hash === hash,
    )
    .flatMap((other) => profileSchema.safeParse(other.output.data).data?.rowCount ?? []);
  // One count leaves the rest of the table. The first of several has its share.
  if (rows.length === 1) return rowCounts.map((count) => count - first);
  const sum = last.reduce((total, cell) => total + cell, 0);
  return [sum, ...rowCounts].map((whole) => first / whole);
}

function filesByFolder(changes: FileChange[]): number[] {
  const counts = new Map<string, number>();
  for (const { after } of changes) {
    if (after?.kind !== 'file') continue;
    const folder = parentOf(after.path);
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts.values()];
}
