import { Files } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { FileHistory, RecordedFile } from '../../../core/replay/file-history';
import { useScopedFiles } from '../../content/file-scope';
import { fileTypeOf } from '../../content/file-types';
import { RecordedFiles } from '../../content/recorded-files';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/feedback';
import { ScopedFile } from '../preview/scoped-file';
import styles from './replay.module.css';

/** A file that is the newest for less time than this is not opened, so fast play does not read them all. */
const SETTLE_MS = 120;

/** The newest first. Of one call's files, a report or a picture says the most. */
function byInterest(left: RecordedFile, right: RecordedFile): number {
  const isShowy = ({ path }: RecordedFile): number =>
    Number(['markdown', 'image'].includes(fileTypeOf(path)));
  return right.seq - left.seq || isShowy(right) - isShowy(left);
}

function useSettled(path: string | undefined): string | undefined {
  const [settled, setSettled] = useState(path);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(path), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [path]);
  return settled;
}

interface FilesPaneProps {
  history: FileHistory;
  seq: number;
  /** How many paths the history knows. Later events can name more inputs. */
  known: number;
}

/** Shows the file written last, until the person picks one. */
export const FilesPane = memo(function FilesPane({
  history,
  seq,
  known,
}: FilesPaneProps): ReactNode {
  const { hashOf, open } = useScopedFiles();
  const [picked, setPicked] = useState<string | null>(null);
  const files = useMemo(
    () => (known === 0 ? [] : history.list(seq).filter(({ hash }) => hash)).sort(byInterest),
    [history, seq, known],
  );
  const newest = useSettled(files[0]?.path);
  const isPicked = picked !== null && Boolean(hashOf(picked));
  const shown = [picked, newest].find((path) => path && hashOf(path)) ?? undefined;
  if (files.length === 0) {
    return (
      <EmptyState
        icon={Files}
        title="No files at this point"
        text="The files that the mission reads and writes show here."
      />
    );
  }
  return (
    <div className={styles.files}>
      <div className={styles.fileList}>
        <RecordedFiles files={files} current={shown} onOpen={setPicked} />
        <div className={styles.fileActions}>
          {shown && (
            <Button variant="quiet" onClick={() => open(shown)}>
              Open in a window
            </Button>
          )}
          {isPicked && (
            <Button variant="quiet" onClick={() => setPicked(null)}>
              Follow the newest
            </Button>
          )}
        </div>
      </div>
      <div key={shown} className={styles.file}>
        {shown && <ScopedFile path={shown} />}
      </div>
    </div>
  );
});
