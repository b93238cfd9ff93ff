import type { ReactNode } from 'react';
import type { MissionState } from '../../core/mission/state';

export function NoteField(_props: { mission: MissionState; agent: string }): ReactNode {
  return null;
}
