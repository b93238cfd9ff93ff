import { FileMinus, FileX } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { displayPath, nameOf } from '../../../core/paths';
import type { FileNode } from '../../../core/schemas/files';
import { useScopedFiles } from '../../content/file-scope';
import { readBlob } from '../../state/blobs';
import { Callout, EmptyState, Loading } from '../../ui/feedback';
import { useLoad } from '../../ui/loaded';
import { FileBody } from './file-body';
import { FilePreview } from './file-preview';

interface ScopedFileProps {
  path: string;
  /** With Download and, for a report, its exports. */
  hasToolbar?: boolean;
}

function Stored({ path, hash, hasToolbar }: ScopedFileProps & { hash: string }): ReactNode {
  // A read records no size, and the size in a stranger's event is only a claim.
  const size = useLoad(useCallback(async () => (await readBlob(hash)).length, [hash]));
  if (!size) return <Loading />;
  if ('value' in size) {
    const file: FileNode = { id: hash, path, kind: 'file', hash, size: size.value, modified: 0 };
    return hasToolbar ? <FilePreview file={file} /> : <FileBody file={file} />;
  }
  if (!size.isAbsent) return <Callout tone="failed">{size.failure}</Callout>;
  return (
    <EmptyState icon={FileMinus} title={`${nameOf(path)} is not included`} text={size.failure} />
  );
}

/** The file at `path` in the `MissionScope` around it, read-only. It fills a flex column. */
export function ScopedFile({ path, hasToolbar = false }: ScopedFileProps): ReactNode {
  const { hashOf, source } = useScopedFiles();
  const hash = hashOf(path);
  if (source === 'loading') return <Loading />;
  if (hash)
    return <Stored key={`${hash}${path}`} path={path} hash={hash} hasToolbar={hasToolbar} />;
  return (
    <EmptyState
      icon={FileX}
      title="Not among this mission’s files"
      text={`A mission keeps the files that it read or wrote. At this point it has none at ${displayPath(path)}.`}
    />
  );
}
