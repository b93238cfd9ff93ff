import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { ChangeRef } from '../../core/kernel-api';
import type { Family, Relative } from '../../core/requests/forks';
import { kernel } from '../state/kernel';
import { notifyFailure } from '../state/notices';
import { undoChange } from '../state/undo';
import { openDocument } from '../state/windows';
import { useFiles, useWorkspace } from '../state/workspace';

/** Two outcomes can have the same files, so a switch between them shows in no file. */
const useSwitchCount = create(() => 0);

export function noteSwitch(): void {
  useSwitchCount.setState((count) => count + 1);
}

export function undoSwitch(change: ChangeRef): Promise<void> {
  return undoChange(change).finally(noteSwitch);
}

/** Null until it is known. */
export function useFamily(mission: string): Family | null {
  const [known, setKnown] = useState<{ mission: string; family: Family }>();
  const family = known?.mission === mission ? known.family : null;
  const forks = useWorkspace(({ view }) =>
    view?.missions.flatMap(({ id, parent, status }) => (parent ? id + status : [])).join(),
  );
  const files = useFiles();
  const switches = useSwitchCount();
  const occasion = family && family.members.length > 1 ? files : null;
  useEffect(() => {
    let isCurrent = true;
    kernel
      .listRelatives(mission)
      .then((found) => isCurrent && setKnown({ mission, family: found }), notifyFailure);
    return () => {
      isCurrent = false;
    };
  }, [mission, forks, switches, occasion]);
  return family;
}

/** "Original", or "Fork 2". */
export function nameIn({ members }: Family, mission: string | null): string {
  const index = members
    .filter(({ origin }) => origin === 'fork')
    .findIndex(({ id }) => id === mission);
  return index < 0 ? 'Original' : `Fork ${index + 1}`;
}

/** For the middle of a sentence. */
export function mentionIn(family: Family, mission: string | null): string {
  return nameIn(family, mission).replace('Original', 'the original');
}

export function labelIn(family: Family, { id, instruction }: Relative): string {
  return instruction ? `${nameIn(family, id)}: ${instruction}` : nameIn(family, id);
}

export function subjectOfPair(left: string, right: string): string {
  return `${left} ${right}`;
}

export function openCompare(left: string, right: string): void {
  openDocument('compare', subjectOfPair(left, right));
}
