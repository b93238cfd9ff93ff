import { Redo2, Square, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { appliedResults } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import { kernel } from '../state/kernel';
import { redoChange, undoMission } from '../state/undo';
import { CommandButton } from './command-button';
import { useCanAct } from './scope';

export function StopButton({ mission }: { mission: MissionState }): ReactNode {
  if (!useCanAct(mission) || mission.status !== 'running') return null;
  return (
    <CommandButton icon={Square} run={() => kernel.stopMission(mission.id)}>
      Stop
    </CommandButton>
  );
}

export function UndoButtons({ mission }: { mission: MissionState }): ReactNode {
  // A fork has changed only its own branch. What reaches the workspace is undone where it was applied.
  if (!useCanAct(mission) || mission.fork) return null;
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
