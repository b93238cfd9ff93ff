import type { Activity } from '../../core/mission/selectors';

const WORDING: Record<Activity['kind'], (role: string) => string> = {
  thinking: (role) => `${role} is thinking`,
  working: (role) => `${role} is working`,
  waiting: (role) => `${role} is waiting for you`,
  paused: () => 'Paused',
  queued: () => 'Queued',
};

export function describeActivity({ role, kind }: Activity): string {
  return WORDING[kind](role);
}
