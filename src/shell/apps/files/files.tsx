import { ChevronRight, Folder, FolderOpen, FolderPlus, Upload } from 'lucide-react';
import { Fragment, type ReactNode, useMemo, useRef, useState } from 'react';
import { HOME } from '../../../core/paths';
import { countOf } from '../../../core/wording';
import { attempt } from '../../state/notices';
import { useFiles } from '../../state/workspace';
import { DropZone } from '../../transfer/drop-zone';
import { FilePicker } from '../../transfer/file-picker';
import { Button } from '../../ui/button';
import { EmptyState, Loading, Spinner } from '../../ui/feedback';
import { Link } from '../../ui/link';
import type { AppProps } from '../app';
import { addTo, dropInto, makeFolder } from './commands';
import { FileList } from './file-list';
import styles from './files.module.css';
import { childrenOf, folderName, nearestFolder, trailTo } from './listing';
import { NameField } from './name-field';

function Breadcrumbs({
  folder,
  onOpen,
}: {
  folder: string;
  onOpen(folder: string): void;
}): ReactNode {
  return (
    <nav className={styles.trail} aria-label="Path">
      {trailTo(folder).map((path) => (
        <Fragment key={path}>
          {path !== HOME && <ChevronRight />}
          <Link aria-current={path === folder ? 'location' : undefined} onOpen={() => onOpen(path)}>
            {folderName(path)}
          </Link>
        </Fragment>
      ))}
    </nav>
  );
}

export default function Files({ subject, setSubject }: AppProps): ReactNode {
  const files = useFiles();
  const folder = nearestFolder(files, subject ?? HOME);
  const nodes = useMemo(() => childrenOf(files, folder), [files, folder]);
  const picker = useRef<HTMLInputElement>(null);
  const [isNaming, setNaming] = useState(false);
  const [uploads, setUploads] = useState(0);
  if (!files.has(HOME)) return <Loading />;

  function track(adding: Promise<void>): void {
    setUploads((count) => count + 1);
    attempt(adding.finally(() => setUploads((count) => count - 1)));
  }

  return (
    <div className={styles.files}>
      <div className={styles.toolbar}>
        <Breadcrumbs folder={folder} onOpen={setSubject} />
        <Button icon={FolderPlus} onClick={() => setNaming(true)}>
          New folder
        </Button>
        <Button icon={Upload} onClick={() => picker.current?.click()}>
          Upload
        </Button>
        <FilePicker ref={picker} onPick={(selection) => track(addTo(folder, selection))} />
      </div>
      {isNaming && (
        <div className={styles.naming}>
          <Folder />
          <NameField
            label="Folder name"
            name=""
            save={(name) => makeFolder(folder, name)}
            onClose={() => setNaming(false)}
          />
        </div>
      )}
      {nodes.length > 0 ? (
        <FileList key={folder} label={`Contents of ${folderName(folder)}`} nodes={nodes} />
      ) : (
        <EmptyState
          icon={FolderOpen}
          title="This folder is empty"
          text="Drop files here, or press Upload."
        />
      )}
      <p className={styles.footer}>
        {uploads > 0 && <Spinner />}
        {uploads > 0 ? 'Adding files…' : countOf(nodes.length, 'item')}
      </p>
      <DropZone
        scope="parent"
        hint={`Drop to add to ${folderName(folder)}`}
        onReceive={(selection) => track(dropInto(folder, selection))}
      />
    </div>
  );
}
