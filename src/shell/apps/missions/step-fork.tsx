import { type ReactNode, useCallback } from 'react';
import type { MissionState } from '../../../core/mission/state';
import { missionStream } from '../../../core/streams';
import { ForkButton } from '../../forks/fork-button';
import { kernel } from '../../state/kernel';
import { useLoad } from '../../ui/loaded';

/** Few enough that a page does not hold up the kernel, and all that most missions have. */
const PAGE_SIZE = 2000;

async function seqBefore(
  mission: string,
  agent: string,
  signal: AbortSignal,
): Promise<number | null> {
  for (let after = 0; !signal.aborted; after += PAGE_SIZE) {
    const page = await kernel.readEvents(missionStream(mission), after, PAGE_SIZE);
    const start = page.find((event) => event.type === 'agent.start' && event.agent === agent);
    if (start) return start.seq - 1;
    if (page.length < PAGE_SIZE) break;
  }
  return null;
}

/** Forks from just before `agent` began. */
export function StepFork({ mission, agent }: { mission: MissionState; agent: string }): ReactNode {
  const { id } = mission;
  const state = useLoad(useCallback((signal) => seqBefore(id, agent, signal), [id, agent]));
  const seq = state && 'value' in state ? state.value : null;
  return seq !== null && <ForkButton mission={mission} seq={seq} />;
}
