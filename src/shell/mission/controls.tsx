import { Redo2, Square, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { appliedResults } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { kernel } from '../state/kernel';
import { redoChange, undoMission } from '../state/undo';
import { CommandButton } from './command-button';

export function StopButton({ mission }: { mission: MissionState }): ReactNode {
  if (mission.status !== 'running') return null;
  return (
    <CommandButton icon={Square} run={() => kernel.stopMission(mission.id)}>
      Stop
    </CommandButton>
  );
}

export function UndoButtons({ mission }: { mission: MissionState }): ReactNode {
  const lastUndo = mission.undos.at(-1);
  return (
    <>
      {appliedResults(mission).length > 0 && (
        <CommandButton icon={Undo2} run={() => undoMission(mission.id)}>
          Undo
        </CommandButton>
      )}
      {lastUndo && (
        <CommandButton icon={Redo2} run={() => redoChange(lastUndo)}>
          Redo
        </CommandButton>
      )}
    </>
  );
}
