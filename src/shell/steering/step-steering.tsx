import type { ReactNode } from 'react';
import type { StepProgress } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';

export function StepSteering(_props: {
  mission: MissionState;
  plan: string;
  progress: StepProgress;
}): ReactNode {
  return null;
}
