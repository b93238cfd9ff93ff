import { Refusal } from '../../core/errors';
import type { SteeringRequests } from '../../core/requests/steering';
import type { Feature } from '../feature';

const notBuilt = (): Promise<never> => Promise.reject(new Refusal('Not built yet.'));

export const steering: Feature<SteeringRequests> = () => () => ({
  approveEditedPlan: notBuilt,
  pauseMission: notBuilt,
  resumeMission: notBuilt,
  sendNote: notBuilt,
  retryStep: notBuilt,
  skipStep: notBuilt,
});
