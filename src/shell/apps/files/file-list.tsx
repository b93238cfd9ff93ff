import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import type { FileNode } from '../../../core/schemas/files';
import { FileRow } from './file-row';
import styles from './files.module.css';

const ROW_HEIGHT = 34;

/** Rows drawn beyond each end of the view, so that scrolling and Tab find them ready. */
const SPARE_ROWS = 12;

export function FileList({ label, nodes }: { label: string; nodes: FileNode[] }): ReactNode {
  const viewport = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: nodes.length,
    getScrollElement: () => viewport.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: SPARE_ROWS,
  });
  return (
    <div ref={viewport} className={styles.viewport}>
      <ul aria-label={label} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const node = nodes[index];
          return (
            node && (
              <li
                key={node.id}
                aria-posinset={index + 1}
                aria-setsize={nodes.length}
                style={{ top: start, height: ROW_HEIGHT }}
              >
                <FileRow node={node} />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
