import type { ReactNode } from 'react';
import { nameOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { BlobImage } from '../../content/blob-image';
import { fileTypeOf } from '../../content/file-types';
import styles from './preview.module.css';
import { TablePreview } from './table-preview';
import { TextPreview } from './text-preview';

/** A file in the usual view for its type. It fills a flex column. */
export function FileBody({ file }: { file: FileNode }): ReactNode {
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
