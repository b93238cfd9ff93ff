import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';

export function RerunButton(_props: { mission: MissionState }): ReactNode {
  return null;
}
