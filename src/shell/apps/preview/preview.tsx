import { Download, FileX, Folder } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { displayPath, HOME, nameOf, parentOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { formatSize } from '../../../core/wording';
import { BlobImage } from '../../content/blob-image';
import { type FileType, fileTypeOf } from '../../content/file-types';
import { openPath } from '../../state/navigation';
import { attempt } from '../../state/notices';
import { useFiles } from '../../state/workspace';
import { download } from '../../transfer/download';
import { Button } from '../../ui/button';
import { EmptyState, Loading } from '../../ui/feedback';
import { Link } from '../../ui/link';
import type { AppProps } from '../app';
import styles from './preview.module.css';
import { TablePreview } from './table-preview';
import { TextPreview } from './text-preview';

/** Types that are text underneath, and what their usual view is called. */
const VIEW_NAMES: Partial<Record<FileType, string>> = {
  markdown: 'document',
  table: 'table',
  json: 'table',
};

function Body({ file }: { file: FileNode }): ReactNode {
  switch (fileTypeOf(file.path)) {
    case 'image':
      return (
        <div className={styles.picture}>
          <BlobImage path={file.path} hash={file.hash} alt={nameOf(file.path)} />
        </div>
      );
    case 'table':
    case 'json':
    case 'workbook':
      return <TablePreview file={file} fallback={<TextPreview file={file} />} />;
    case 'markdown':
      return <TextPreview file={file} asMarkdown />;
    case 'other':
      return <TextPreview file={file} />;
  }
}

function FilePreview({ file }: { file: FileNode }): ReactNode {
  const [asText, setAsText] = useState(false);
  const viewName = VIEW_NAMES[fileTypeOf(file.path)];
  const folder = parentOf(file.path);
  return (
    <>
      <div className={styles.toolbar}>
        <Link className={styles.folder} title="Show in Files" onOpen={() => openPath(folder)}>
          <Folder />
          <span>{folder === HOME ? 'Home' : displayPath(folder)}</span>
        </Link>
        <span className={styles.size}>{formatSize(file.size)}</span>
        {viewName && (
          <Button variant="quiet" onClick={() => setAsText(!asText)}>
            Show as {asText ? viewName : 'text'}
          </Button>
        )}
        <Button variant="quiet" icon={Download} onClick={() => attempt(download(file))}>
          Download
        </Button>
      </div>
      {asText && viewName ? <TextPreview file={file} /> : <Body file={file} />}
    </>
  );
}

export default function Preview({ subject, setSubject }: AppProps): ReactNode {
  const files = useFiles();
  const path = subject ?? '';
  const shownId = useRef<string>(undefined);
  // A file keeps its id when it is renamed or moved, and the window goes with it.
  const file = files.get(path) ?? [...files.values()].find(({ id }) => id === shownId.current);

  useEffect(() => {
    if (!file) return;
    shownId.current = file.id;
    if (file.path !== path) setSubject(file.path);
  }, [file, path, setSubject]);

  if (files.size === 0) return <Loading />;
  if (file?.kind === 'file') return <FilePreview key={file.id} file={file} />;
  return (
    <EmptyState
      icon={FileX}
      title="This file is gone"
      text={`There is no file at ${displayPath(path)}. It was deleted or moved, or the mission that made it was undone.`}
    />
  );
}
