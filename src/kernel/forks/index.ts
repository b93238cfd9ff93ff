import { Refusal } from '../../core/errors';
import type { ForkRequests } from '../../core/requests/forks';
import type { Feature } from '../feature';

const notBuilt = (): Promise<never> => Promise.reject(new Refusal('Not built yet.'));

export const forks: Feature<ForkRequests> = () => () => ({
  forkMission: notBuilt,
  listRelatives: notBuilt,
  previewOutcome: notBuilt,
  applyOutcome: notBuilt,
});
