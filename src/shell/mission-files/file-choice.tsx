import type { ReactNode } from 'react';
import { displayPath, HOME, nameOf, parentOf } from '../../core/paths';
import type { ExportedFile } from '../../core/requests/mission-files';
import { countOf, formatSize } from '../../core/wording';
import { Button } from '../ui/button';
import { Callout, Caption } from '../ui/feedback';
import { usePage } from '../ui/paged';
import styles from './mission-files.module.css';
import { derivedFiles, describeFile, listSome } from './wording';

/** A search reads every file of a folder, so a list can have thousands. */
const FIRST_PAGE = 100;

interface FileChoiceProps {
  files: ExportedFile[];
  /** The paths that the person has left out, and all that are out with them. */
  chosen: ReadonlySet<string>;
  leftOut: ReadonlySet<string>;
  onChoose(chosen: ReadonlySet<string>): void;
}

/** Heads each run of files that share a folder. */
function Folder({ path, previous }: { path: string; previous: string | undefined }): ReactNode {
  const folder = parentOf(path);
  if (previous && parentOf(previous) === folder) return null;
  return <p>In {folder === HOME ? 'Home' : displayPath(folder)}</p>;
}

export function FileChoice({ files, chosen, leftOut, onChoose }: FileChoiceProps): ReactNode {
  const { shown, more } = usePage(files, FIRST_PAGE);
  if (files.length === 0) return <Caption>This mission read and wrote no file.</Caption>;
  const isIncluded = ({ path, withheld }: ExportedFile): boolean => !withheld && !leftOut.has(path);
  const included = files.filter(isIncluded);
  const size = included.reduce((sum, file) => sum + file.size, 0);

  function toggle(path: string): void {
    const next = new Set(chosen);
    if (!next.delete(path)) next.add(path);
    onChoose(next);
  }

  return (
    <section className={styles.section} aria-label="Files to include">
      <header>
        <h3>Files</h3>
        <small role="status">
          {included.length} of {countOf(files.length, 'file')} · {formatSize(size)}
        </small>
        <Button
          variant="quiet"
          onClick={() =>
            onChoose(new Set(included.length > 0 ? files.map(({ path }) => path) : []))
          }
        >
          {included.length > 0 ? 'Leave all out' : 'Include all'}
        </Button>
      </header>
      <ul className={styles.files}>
        {shown.map((file, index) => (
          <li key={file.path}>
            <Folder path={file.path} previous={shown[index - 1]?.path} />
            <label title={displayPath(file.path)}>
              <input
                type="checkbox"
                checked={isIncluded(file)}
                disabled={!isIncluded(file) && (file.withheld !== null || !chosen.has(file.path))}
                onChange={() => toggle(file.path)}
              />
              <span>
                {nameOf(file.path)}
                {file.otherPaths.length > 0 && (
                  <small>Also as {listSome(file.otherPaths.map(displayPath))}</small>
                )}
                <small>{describeFile(file, leftOut)}</small>
              </span>
              {file.withheld !== 'absent' && <small>{formatSize(file.size)}</small>}
            </label>
          </li>
        ))}
        {more && <li>{more}</li>}
      </ul>
      {leftOut.size > 0 && (
        <Remains
          derived={derivedFiles(files, leftOut).map(({ path }) => path)}
          onLeaveOut={(paths) => onChoose(new Set([...chosen, ...paths]))}
        />
      )}
    </section>
  );
}

interface RemainsProps {
  derived: string[];
  onLeaveOut(paths: string[]): void;
}

function Remains({ derived, onLeaveOut }: RemainsProps): ReactNode {
  return (
    <Callout tone="waiting">
      <p>
        A file stays out with all its versions and copies, and with the results of the calls that
        read it. <strong>The log can still quote it</strong>: in answers, in the arguments of calls
        and in their one-line summaries. So can any file that an agent wrote after reading it.
      </p>
      {derived.length > 0 && (
        <>
          <p>Made from it, and still included: {listSome(derived.map(nameOf))}.</p>
          <Button onClick={() => onLeaveOut(derived)}>
            Leave {derived.length === 1 ? 'that' : 'those'} out too
          </Button>
        </>
      )}
    </Callout>
  );
}
