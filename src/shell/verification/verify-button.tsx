import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';

export function VerifyButton(_props: { mission: MissionState }): ReactNode {
  return null;
}
