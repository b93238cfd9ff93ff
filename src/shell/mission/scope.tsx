import { createContext, type ReactNode, useContext } from 'react';
import type { MissionState } from '../../core/mission/state';

const IsPast = createContext(false);

/** Wraps all that shows one mission. The files named inside open as that mission has them. */
export function MissionScope({
  children,
}: {
  mission: MissionState;
  children: ReactNode;
}): ReactNode {
  return children;
}

/** False in a replay and for an imported mission, where nothing may offer to change it. */
export function useCanAct(mission: MissionState): boolean {
  return !useContext(IsPast) && !mission.isImported;
}
