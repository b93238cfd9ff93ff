import { Download, Pencil, Trash2 } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { nameOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { formatSize } from '../../../core/wording';
import { iconOf } from '../../content/file-types';
import { formatMoment } from '../../content/moments';
import { attempt } from '../../state/notices';
import { download } from '../../transfer/download';
import { Link } from '../../ui/link';
import { Menu, type MenuItem } from '../../ui/menu';
import { openNode, remove, rename } from './commands';
import styles from './files.module.css';
import { NameField } from './name-field';

export const FileRow = memo(function FileRow({ node }: { node: FileNode }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  const { path, kind, size, modified } = node;
  const Icon = iconOf(node);
  const items: MenuItem[] = [
    ...(kind === 'file'
      ? [{ label: 'Download', icon: Download, run: () => attempt(download(node)) }]
      : []),
    { label: 'Rename', icon: Pencil, run: () => setRenaming(true) },
    { label: 'Delete', icon: Trash2, isRemoval: true, run: () => attempt(remove(path)) },
  ];
  return (
    <div className={styles.row} data-kind={kind}>
      <Icon />
      {isRenaming ? (
        <NameField
          label="New name"
          name={nameOf(path)}
          save={(name) => rename(path, name)}
          onClose={() => setRenaming(false)}
        />
      ) : (
        <Link className={styles.name} title={nameOf(path)} onOpen={() => openNode(node)}>
          {nameOf(path)}
        </Link>
      )}
      <span className={styles.modified}>{formatMoment(modified)}</span>
      <span className={styles.size}>{kind === 'file' && formatSize(size)}</span>
      <Menu label="Actions" items={items} />
    </div>
  );
});
