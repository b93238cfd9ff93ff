import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeActivity } from '../mission/activity';
import { openApproval } from '../state/navigation';
import { useActivity } from '../state/workspace';
import { Link } from '../ui/link';
import styles from './assistant.module.css';

/** Stands by the composer, where someone might otherwise type their answer. */
export function WaitingNote(): ReactNode {
  const activity = useActivity();
  if (activity?.kind !== 'waiting') return null;
  return (
    <p className={styles.waiting}>
      <Hand />
      <Link onOpen={() => openApproval(activity.mission)}>{describeActivity(activity)}</Link>
      <small>Press Shift+Tab</small>
    </p>
  );
}
