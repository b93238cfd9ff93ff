import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';
import { FigureLegend } from '../content/markdown/figure-mark';
import { Markdown } from '../content/markdown/markdown';
import styles from './mission.module.css';
import { STATUSES } from './status';
import { WebLinks } from './web-links';

const ENDINGS = { failed: 'This mission failed', stopped: 'This mission was stopped' };

export function Answer({
  mission: { status, answer, folder, unverified, sources },
}: {
  mission: MissionState;
}): ReactNode {
  if (status === 'running') return null;
  const { icon: Icon, tone } = STATUSES[status];
  return (
    <>
      {status !== 'done' && (
        <p className={styles.ending} data-tone={tone}>
          <Icon />
          {ENDINGS[status]}
        </p>
      )}
      <Markdown text={answer} folder={folder} marked={unverified} />
      <FigureLegend figures={unverified} />
      {sources.length > 0 && (
        <div className={styles.sources}>
          <h3>Sources</h3>
          <WebLinks label="Sources" links={sources} />
        </div>
      )}
    </>
  );
}
