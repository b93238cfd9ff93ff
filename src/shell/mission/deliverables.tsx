import { ArrowRight, FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { kindOf } from '../../core/changes';
import { netChanges } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { displayPath, nameOf, parentOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import { BlobImage } from '../content/blob-image';
import { ChipList, FileChip } from '../content/file-chip';
import { fileTypeOf } from '../content/file-types';
import { openPath } from '../state/navigation';
import { Link } from '../ui/link';
import { usePage } from '../ui/paged';
import styles from './deliverables.module.css';

/** Reports and charts past these counts are listed with the other files. */
const MAX_REPORTS = 2;
const MAX_CHARTS = 4;
const FIRST_FILES = 8;

function isShownInAnswer(answer: string, { path }: FileNode): boolean {
  const images = answer.match(/!\[[^\]\n]*\]\([^\n]*\)/g) ?? [];
  return images.some(
    (image) => image.includes(nameOf(path)) || image.includes(encodeURI(nameOf(path))),
  );
}

function Report({ path }: { path: string }): ReactNode {
  return (
    <Link
      className={styles.report}
      aria-label={`Open ${nameOf(path)}`}
      onOpen={() => openPath(path)}
    >
      <FileText />
      <span>
        <strong>{nameOf(path)}</strong>
        <small>{displayPath(parentOf(path))}</small>
      </span>
      <ArrowRight />
    </Link>
  );
}

/** What a mission wrote and has not been undone: reports first, then charts, then the rest. */
export function Deliverables({ mission }: { mission: MissionState }): ReactNode {
  const written = netChanges(mission).flatMap((change) =>
    change.after?.hash && kindOf(change) !== 'move' ? [change.after] : [],
  );
  const reports = written.filter(({ path }) => fileTypeOf(path) === 'markdown').slice(-MAX_REPORTS);
  const charts = written
    .filter((file) => fileTypeOf(file.path) === 'image' && !isShownInAnswer(mission.answer, file))
    .slice(0, MAX_CHARTS);
  const others = usePage(
    written.filter((file) => !reports.includes(file) && !charts.includes(file)),
    FIRST_FILES,
  );
  return (
    <>
      {reports.map(({ id, path }) => (
        <Report key={id} path={path} />
      ))}
      {charts.length > 0 && (
        <div className={styles.charts}>
          {charts.map(({ id, path, hash }) => (
            <Link key={id} onOpen={() => openPath(path)}>
              <BlobImage path={path} hash={hash} alt={nameOf(path)} />
            </Link>
          ))}
        </div>
      )}
      {others.shown.length > 0 && (
        <ChipList label="Files written">
          {others.shown.map(({ id, path }) => (
            <FileChip key={id} path={path} />
          ))}
        </ChipList>
      )}
      {others.more}
    </>
  );
}
