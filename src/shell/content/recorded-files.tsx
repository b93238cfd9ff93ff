import type { ReactNode } from 'react';
import { displayPath, nameOf, parentOf } from '../../core/paths';
import type { RecordedFile } from '../../core/replay/file-history';
import type { Tone } from '../ui/feedback';
import { Link } from '../ui/link';
import { usePage } from '../ui/paged';
import { iconOf } from './file-types';
import styles from './recorded-files.module.css';

/** More than most missions touch. */
const FIRST_FILES = 50;

const ORIGINS: Record<RecordedFile['origin'], { label: string; tone: Tone }> = {
  read: { label: 'Input', tone: 'quiet' },
  created: { label: 'New', tone: 'done' },
  changed: { label: 'Edited', tone: 'person' },
  moved: { label: 'Moved', tone: 'person' },
};

interface RecordedFilesProps {
  files: readonly RecordedFile[];
  /** The path of the one that is on show. */
  current?: string | undefined;
  onOpen(path: string): void;
}

export function RecordedFiles({ files, current, onOpen }: RecordedFilesProps): ReactNode {
  const { shown, more } = usePage(files, FIRST_FILES);
  const counts = new Map<string, number>();
  for (const { path } of shown) counts.set(nameOf(path), (counts.get(nameOf(path)) ?? 0) + 1);
  return (
    <div className={styles.files}>
      <ul aria-label="The mission’s files">
        {shown.map(({ path, origin }) => {
          const Icon = iconOf({ path, kind: 'file' });
          const needsFolder = origin === 'moved' || counts.get(nameOf(path)) !== 1;
          return (
            <li key={path}>
              <Link
                className={styles.file}
                title={displayPath(path)}
                aria-current={path === current}
                onOpen={() => onOpen(path)}
              >
                <Icon />
                <span>
                  {nameOf(path)} {needsFolder && <small>{nameOf(parentOf(path))}</small>}
                </span>{' '}
                <em data-tone={ORIGINS[origin].tone}>{ORIGINS[origin].label}</em>
              </Link>
            </li>
          );
        })}
      </ul>
      {more}
    </div>
  );
}
