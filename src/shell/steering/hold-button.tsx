import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';
import { CommandButton } from '../mission/command-button';
import { useCanAct } from '../mission/scope';
import { kernel } from '../state/kernel';

const RELEASES = { paused: 'Resume', queued: 'Start now' };

/** One button throughout, so that it keeps the keyboard's focus. */
export function HoldButton({ mission }: { mission: MissionState }): ReactNode {
  const { id, status, hold } = mission;
  if (!useCanAct(mission) || status !== 'running') return null;
  return (
    <CommandButton
      icon={hold ? Play : Pause}
      run={() => (hold ? kernel.resumeMission(id) : kernel.pauseMission(id))}
    >
      {hold ? RELEASES[hold] : 'Pause'}
    </CommandButton>
  );
}
