import { CircleCheck, Hand, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isUndone, pendingApprovals } from '../../../core/mission/selectors';
import type { MissionState } from '../../../core/mission/state';
import type { Family } from '../../../core/requests/forks';
import { undoSwitch } from '../../forks/family';
import { CommandButton } from '../../mission/command-button';
import { openApproval } from '../../state/navigation';
import { Button } from '../../ui/button';
import { Caption } from '../../ui/feedback';
import { ApplyDialog } from './apply-dialog';
import styles from './compare.module.css';

/** Says whether the workspace holds this outcome, and offers what can be done about it. */
export function ApplyControl({
  family,
  mission,
}: {
  family: Family;
  mission: MissionState;
}): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { held, applied } = family;
  if (mission.isImported) return <Caption>From a mission file</Caption>;
  if (pendingApprovals(mission).length > 0) {
    return (
      <Button icon={Hand} onClick={() => openApproval(mission.id)}>
        Review
      </Button>
    );
  }
  if (held === mission.id) {
    if (!applied && isUndone(mission)) return <Caption>Undone in your workspace</Caption>;
    return (
      <>
        <span className={styles.status} data-tone="done">
          <CircleCheck />
          In your workspace
        </span>
        {applied && (
          <CommandButton icon={Undo2} run={() => undoSwitch(applied)}>
            Undo
          </CommandButton>
        )}
      </>
    );
  }
  if (mission.status === 'running') return <Caption>Can be applied once it ends</Caption>;
  return (
    <>
      <Button variant="primary" onClick={() => setAsking(true)}>
        Apply…
      </Button>
      {isAsking && (
        <ApplyDialog family={family} mission={mission.id} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
