import { create } from 'zustand';
import type { ChangeRef, UndoReply } from '../../core/kernel-api';
import { kernel } from './kernel';
import { dismissSuccess } from './notices';

export interface ConflictQuestion {
  verb: 'Undo' | 'Redo';
  paths: string[];
  answer(shouldOverwrite: boolean): void;
}

export const useConflict = create<{ question: ConflictQuestion | null }>(() => ({
  question: null,
}));

function askToOverwrite(verb: ConflictQuestion['verb'], paths: string[]): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (shouldOverwrite: boolean): void => {
      useConflict.setState({ question: null });
      resolve(shouldOverwrite);
    };
    useConflict.getState().question?.answer(false);
    useConflict.setState({ question: { verb, paths, answer } });
  });
}

async function revert(
  verb: ConflictQuestion['verb'],
  run: (overwrite: boolean) => Promise<UndoReply>,
): Promise<void> {
  // Its news is about to be untrue, and its own Undo would then act on the wrong state.
  dismissSuccess();
  const reply = await run(false);
  if ('conflicts' in reply && (await askToOverwrite(verb, reply.conflicts))) await run(true);
}

export function undoMission(mission: string): Promise<void> {
  return revert('Undo', (overwrite) => kernel.undoMission(mission, overwrite));
}

export function undoChange({ stream, seq }: ChangeRef): Promise<void> {
  return revert('Undo', (overwrite) => kernel.undoChange({ stream, seq }, overwrite));
}

/** Takes the event of the undo to take back. */
export function redoChange({ stream, seq }: ChangeRef): Promise<void> {
  return revert('Redo', (overwrite) => kernel.undoChange({ stream, seq }, overwrite));
}
