import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  CircleStop,
  CircleX,
  Hand,
  Hourglass,
  MessageCircle,
  Undo2,
} from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { MissionSummary, StepProgress } from '../../core/mission/selectors';
import { Spinner, type Tone } from '../ui/feedback';
import styles from './mission.module.css';

/** The state of a mission, a step or a call. */
export type Status = StepProgress['status'] | 'queued' | 'rejected' | 'undone' | 'answered';

export const STATUSES: Record<Status, { label: string; icon: ComponentType; tone: Tone }> = {
  pending: { label: 'Not started', icon: CircleDashed, tone: 'quiet' },
  running: { label: 'Running', icon: Spinner, tone: 'agent' },
  paused: { label: 'Paused', icon: CirclePause, tone: 'person' },
  queued: { label: 'Queued', icon: Hourglass, tone: 'quiet' },
  waiting: { label: 'Waiting for you', icon: Hand, tone: 'waiting' },
  done: { label: 'Done', icon: CircleCheck, tone: 'done' },
  answered: { label: 'Answered', icon: MessageCircle, tone: 'quiet' },
  failed: { label: 'Failed', icon: CircleX, tone: 'failed' },
  stopped: { label: 'Stopped', icon: CircleStop, tone: 'quiet' },
  skipped: { label: 'Skipped', icon: CircleSlash, tone: 'quiet' },
  rejected: { label: 'Declined', icon: Ban, tone: 'quiet' },
  undone: { label: 'Undone', icon: Undo2, tone: 'quiet' },
};

export function statusOfMission({
  status,
  hold,
  activity,
  undone,
  isTalk,
}: MissionSummary): Status {
  if (activity?.kind === 'waiting') return 'waiting';
  if (status === 'running' && hold) return hold;
  if (status === 'done' && isTalk) return 'answered';
  return undone && status !== 'running' ? 'undone' : status;
}

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { label, icon: Icon, tone } = STATUSES[status];
  return (
    <span className={styles.status} data-tone={tone} title={label}>
      <Icon />
      <span className="visually-hidden">{label}: </span>
    </span>
  );
}
