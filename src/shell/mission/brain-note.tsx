import { Cpu, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';
import { describeBrains } from '../brains/in-use';
import { useWorkspace } from '../state/workspace';
import styles from './mission.module.css';
import { describeUsage } from './usage-wording';

/** Which brains a mission has, and what it has used. The menu bar says enough when no model is involved. */
export function BrainNote({ mission }: { mission: MissionState }): ReactNode {
  const isModelChosen = useWorkspace(({ view }) => view && view.settings.brain.id !== 'simulated');
  const { names, destination, isRemote } = describeBrains(mission);
  const usage = describeUsage(mission.agents.values());
  const isWithoutModel = mission.brain.id === 'simulated' && usage === null;
  if (isWithoutModel && !isModelChosen) return null;
  return (
    <p className={styles.aside}>
      {isRemote ? <Globe /> : <Cpu />}
      {isWithoutModel
        ? 'The built-in brain took this one. No model was asked.'
        : [names, destination, usage].filter(Boolean).join(' · ')}
    </p>
  );
}
