import type { Activity } from '../../core/mission/selectors';
import type { Tone } from '../ui/feedback';

/** `isOwn` marks what an agent does, as against what the whole mission does. */
export const ACTIVITIES: Record<Activity['kind'], { label: string; tone: Tone; isOwn: boolean }> = {
  thinking: { label: 'Thinking', tone: 'agent', isOwn: true },
  working: { label: 'Working', tone: 'agent', isOwn: true },
  waiting: { label: 'Waiting for you', tone: 'waiting', isOwn: true },
  paused: { label: 'Paused', tone: 'person', isOwn: false },
  queued: { label: 'Queued', tone: 'quiet', isOwn: false },
};

export function describeActivity({ role, kind }: Activity): string {
  const { label, isOwn } = ACTIVITIES[kind];
  return isOwn ? `${role} is ${label.toLowerCase()}` : label;
}
