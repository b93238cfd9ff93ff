import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';

export function ForkButton(_props: { mission: MissionState; seq?: number }): ReactNode {
  return null;
}
