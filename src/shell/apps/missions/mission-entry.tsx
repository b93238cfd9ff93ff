import { FileInput, GitFork, type LucideIcon, Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MissionSummary } from '../../../core/mission/selectors';
import type { Passage } from '../../../core/requests/history';
import { formatMoment } from '../../content/moments';
import { STATUSES, StatusIcon, statusOfMission } from '../../mission/status';
import { Link } from '../../ui/link';
import styles from './mission-list.module.css';

const ORIGINS: Record<
  NonNullable<MissionSummary['origin']>,
  { label: string; icon: LucideIcon }
> = {
  fork: { label: 'Fork', icon: GitFork },
  rerun: { label: 'Rerun', icon: Repeat },
  import: { label: 'Import', icon: FileInput },
};

const PLACES: Record<Passage['place'], string> = {
  goal: 'Goal',
  instruction: 'Instruction',
  step: 'Step',
  file: 'File',
  answer: 'Answer',
};

interface MissionEntryProps {
  mission: MissionSummary;
  passage?: Passage | null;
  isCurrent: boolean;
  onOpen(mission: string): void;
}

export function MissionEntry({
  mission,
  passage,
  isCurrent,
  onOpen,
}: MissionEntryProps): ReactNode {
  const status = statusOfMission(mission);
  const origin = mission.origin && ORIGINS[mission.origin];
  const isHeld = status === 'queued' || status === 'paused';
  return (
    <Link className={styles.entry} aria-current={isCurrent} onOpen={() => onOpen(mission.id)}>
      <StatusIcon status={status} />
      <span className={styles.goal}>{mission.goal}</span>
      {passage && (
        <span className={styles.passage}>
          {PLACES[passage.place]}: {passage.before}
          <mark>{passage.match}</mark>
          {passage.after}
        </span>
      )}
      <small>
        {origin && (
          <span className={styles.origin}>
            <origin.icon />
            {origin.label}
          </span>
        )}
        {isHeld ? STATUSES[status].label : formatMoment(mission.started)}
      </small>
    </Link>
  );
}
