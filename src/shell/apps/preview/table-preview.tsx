import { type ReactNode, useCallback, useState } from 'react';
import { nameOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { countOf } from '../../../core/wording';
import { DataTable, TableNotes } from '../../content/data-table';
import { withReader } from '../../content/reader';
import type { TableStart } from '../../content/reader.worker';
import { readBlob } from '../../state/blobs';
import { Callout, Loading } from '../../ui/feedback';
import { useLoad } from '../../ui/loaded';
import styles from './preview.module.css';

async function loadTable(
  path: string,
  hash: string | null,
  sheet: string | undefined,
  signal: AbortSignal,
): Promise<TableStart> {
  const bytes = await readBlob(hash);
  return withReader(signal, (reader) => reader.readTableStart(bytes, nameOf(path), sheet));
}

function describeExtent({ rows, totalRows, columns }: TableStart): string {
  const extent = `${countOf(totalRows, 'row')} · ${countOf(columns.length, 'column')}`;
  return rows.length < totalRows
    ? `${extent} · the preview has the first ${countOf(rows.length, 'row')}`
    : extent;
}

interface TablePreviewProps {
  file: FileNode;
  /** Shown, under the reason, when the file is not a table. */
  fallback: ReactNode;
}

export function TablePreview({ file: { path, hash }, fallback }: TablePreviewProps): ReactNode {
  // The names are kept with the choice, so that a sheet with no table does not take the list away.
  const [choice, setChoice] = useState<{ sheet: string; sheets: string[] }>();
  const chosen = choice?.sheet;
  const state = useLoad(
    useCallback(
      (signal: AbortSignal) => loadTable(path, hash, chosen, signal),
      [path, hash, chosen],
    ),
  );
  if (!state) return <Loading label="Reading the table…" />;
  const table = 'value' in state ? state.value : null;
  const sheets = table?.sheets ?? choice?.sheets ?? [];
  return (
    <>
      <div className={styles.notes}>
        {'failure' in state ? (
          <Callout tone="quiet">{state.failure}</Callout>
        ) : (
          <TableNotes notes={state.value.notes} />
        )}
      </div>
      {table ? (
        <DataTable
          key={table.sheet}
          columns={table.columns.map(({ name }) => name)}
          rows={table.rows}
          fills
        />
      ) : (
        fallback
      )}
      <div className={styles.footer}>
        {sheets.length > 1 && (
          <select
            aria-label="Sheet"
            value={chosen ?? table?.sheet ?? ''}
            onChange={(event) => setChoice({ sheet: event.target.value, sheets })}
          >
            {sheets.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        {table && describeExtent(table)}
      </div>
    </>
  );
}
