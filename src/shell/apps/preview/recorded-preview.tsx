import { FileX, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { isWithin } from '../../../core/paths';
import type { FileHistory } from '../../../core/replay/file-history';
import { useScopedFiles } from '../../content/file-scope';
import { RecordedFiles } from '../../content/recorded-files';
import { RecordedScope } from '../../mission/scope';
import type { RecordedPath } from '../../state/recorded-subject';
import { useFileHistory, useIsMissing } from '../../state/streams';
import { EmptyState, Loading } from '../../ui/feedback';
import styles from './preview.module.css';
import { ScopedFile } from './scoped-file';

function FileOrFolder({ path, seq, history }: RecordedPath & { history: FileHistory }): ReactNode {
  const { hashOf, open } = useScopedFiles();
  const inside = hashOf(path)
    ? []
    : history.list(seq).filter((file) => file.hash && isWithin(file.path, path));
  if (inside.length === 0) return <ScopedFile path={path} hasToolbar />;
  return (
    <div className={styles.page}>
      <RecordedFiles files={inside} onOpen={open} />
    </div>
  );
}

/** A file or a folder as a mission had it, whatever the workspace holds at that path. */
export function RecordedPreview(recorded: RecordedPath): ReactNode {
  const { mission, seq } = recorded;
  const history = useFileHistory(mission, seq);
  if (useIsMissing(mission)) {
    return (
      <EmptyState
        icon={FileX}
        title="This file is gone"
        text="It belonged to a mission that is no longer in this browser. Open the mission again."
      />
    );
  }
  if (!history) return <Loading />;
  return (
    <RecordedScope mission={mission} seq={seq} history={history}>
      <p className={styles.recorded}>
        <History />
        As the mission had it. This is not the copy in your Files.
      </p>
      <FileOrFolder {...recorded} history={history} />
    </RecordedScope>
  );
}
