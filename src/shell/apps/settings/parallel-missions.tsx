import type { ReactNode } from 'react';
import { MAX_PARALLEL_MISSIONS } from '../../../core/limits';
import { kernel } from '../../state/kernel';
import { attempt } from '../../state/notices';
import { SelectField } from '../../ui/field';
import styles from './settings.module.css';

const COUNTS = Array.from({ length: MAX_PARALLEL_MISSIONS }, (_, index) => index + 1);

export function ParallelMissions({ count }: { count: number }): ReactNode {
  return (
    <div className={styles.pair}>
      <SelectField
        label="Missions at once"
        value={count}
        onChange={({ target }) =>
          attempt(kernel.changeSettings({ parallelMissions: Number(target.value) }))
        }
      >
        {COUNTS.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </SelectField>
    </div>
  );
}
