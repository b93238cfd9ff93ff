import { useEffect, useState } from 'react';
import type { MissionState } from '../../../core/mission/state';
import { useCanAct } from '../../mission/scope';
import { latestMoment } from './timeline/spans';

/** Bars grow smoothly enough, and nothing is drawn again for each frame. */
const TICK_MS = 500;

/** The moment to show a mission at: `given`, else the clock's while it runs here, else its own latest. */
export function useNow(mission: MissionState, given: number | undefined): number {
  const isLive = useCanAct(mission) && mission.status === 'running' && given === undefined;
  const [tick, setTick] = useState(0);
  useEffect(() => {
    if (!isLive) return;
    setTick(Date.now());
    const timer = setInterval(() => setTick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [isLive]);
  return mission.ended ?? Math.max(latestMoment(mission), given ?? (isLive ? tick : 0));
}
