import type { EventOf } from '../schemas/events';
import type { MissionState } from './state';

export function applyFork(state: MissionState, { fork }: EventOf<'mission.fork'>): void {
  state.fork = fork;
}
