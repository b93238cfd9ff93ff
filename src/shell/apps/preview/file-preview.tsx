import { Download, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { displayPath, HOME, parentOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { formatSize } from '../../../core/wording';
import { useScopedFiles } from '../../content/file-scope';
import { type FileType, fileTypeOf } from '../../content/file-types';
import { ReportExport } from '../../reports/report-export';
import { attempt } from '../../state/notices';
import { download } from '../../transfer/download';
import { Button } from '../../ui/button';
import { Link } from '../../ui/link';
import { FileBody } from './file-body';
import styles from './preview.module.css';
import { TextPreview } from './text-preview';

/** Types that are text underneath, and what their usual view is called. */
const VIEW_NAMES: Partial<Record<FileType, string>> = {
  markdown: 'document',
  table: 'table',
  json: 'table',
};

/** A file under its toolbar. Its folder, links and images are those of the scope around it. */
export function FilePreview({ file }: { file: FileNode }): ReactNode {
  const [asText, setAsText] = useState(false);
  const { hashOf, open, source } = useScopedFiles();
  const type = fileTypeOf(file.path);
  const viewName = VIEW_NAMES[type];
  const folder = parentOf(file.path);
  return (
    <>
      <div className={styles.toolbar}>
        <Link
          className={styles.folder}
          title={source === 'workspace' ? 'Show in Files' : 'Show the mission’s files there'}
          onOpen={() => open(folder)}
        >
          <Folder />
          <span>{folder === HOME ? 'Home' : displayPath(folder)}</span>
        </Link>
        <span className={styles.size}>{formatSize(file.size)}</span>
        {viewName && (
          <Button variant="quiet" onClick={() => setAsText(!asText)}>
            Show as {asText ? viewName : 'text'}
          </Button>
        )}
        {type === 'markdown' && file.hash && (
          <ReportExport
            path={file.path}
            hash={file.hash}
            hashOf={(path) => hashOf(path) ?? undefined}
          />
        )}
        <Button variant="quiet" icon={Download} onClick={() => attempt(download(file))}>
          Download
        </Button>
      </div>
      {asText && viewName ? <TextPreview file={file} /> : <FileBody file={file} />}
    </>
  );
}
