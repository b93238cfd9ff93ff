import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';
import { countOf } from '../../core/wording';
import { useCanAct } from '../mission/scope';
import { useRecentMissions } from '../state/workspace';
import { Caption } from '../ui/feedback';

/** Why a paused or queued mission makes no move. */
export function HoldNote({ mission }: { mission: MissionState }): ReactNode {
  const others = useRecentMissions().filter(({ status }) => status === 'running');
  if (!useCanAct(mission) || !mission.hold) return null;
  if (mission.hold === 'paused')
    return <Caption>Nothing new starts until you resume. What was under way may finish.</Caption>;
  const placed = others.filter(({ hold }) => !hold);
  const ahead = others.filter(({ id, hold }) => hold === 'queued' && id < mission.id).length;
  const sentences = [
    `${countOf(placed.length, 'other mission')} ${placed.length === 1 ? 'is' : 'are'} running.`,
    ahead === 0 ? 'This one is next.' : `The queue has ${ahead} ahead of this one.`,
    placed.some(({ activity }) => activity?.kind === 'waiting') &&
      'A mission that waits for you keeps its place.',
  ];
  return <Caption>{sentences.filter(Boolean).join(' ')}</Caption>;
}
