import type { Activity } from '../../core/mission/selectors';

const DOING: Record<Activity['kind'], string> = {
  thinking: 'is thinking',
  working: 'is working',
  waiting: 'is waiting for you',
};

export function describeActivity({ role, kind }: Activity): string {
  return `${role} ${DOING[kind]}`;
}
