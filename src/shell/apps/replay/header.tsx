import { memo, type ReactNode } from 'react';
import type { MissionState } from '../../../core/mission/state';
import { describeBrains } from '../../brains/in-use';
import { ForkButton } from '../../forks/fork-button';
import { OriginNote } from '../../mission/origin-note';
import { ExportButton } from '../../mission-files/export-button';
import { VerifyButton } from '../../verification/verify-button';
import type { View } from './panes';
import styles from './replay.module.css';

interface ViewSwitchProps {
  views: readonly View[];
  view: View;
  onChange(view: View): void;
}

export function ViewSwitch({ views, view, onChange }: ViewSwitchProps): ReactNode {
  return (
    <fieldset className={styles.views} aria-label="Show">
      {views.map((each) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === view}
          onClick={() => onChange(each)}
        >
          {each}
        </button>
      ))}
    </fieldset>
  );
}

export const Origin = memo(function Origin({ mission }: { mission: MissionState }): ReactNode {
  return (
    <div className={styles.origin}>
      <OriginNote mission={mission} />
    </div>
  );
});

export const Title = memo(function Title({ mission }: { mission: MissionState }): ReactNode {
  return (
    <p className={styles.title} title={mission.goal}>
      Recorded with <strong>{describeBrains(mission).names}</strong>
    </p>
  );
});

/** They act on the whole mission as it is now. A fork starts from the event on show. */
export const Actions = memo(function Actions({
  mission,
  seq,
}: {
  mission: MissionState;
  seq: number;
}): ReactNode {
  return (
    <>
      <ForkButton mission={mission} seq={seq} />
      <VerifyButton mission={mission} />
      <ExportButton mission={mission} />
    </>
  );
});
