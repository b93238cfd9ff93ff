import { Refusal } from '../../core/errors';
import type { RerunRequests } from '../../core/requests/reruns';
import type { Feature } from '../feature';

const notBuilt = (): Promise<never> => Promise.reject(new Refusal('Not built yet.'));

export const reruns: Feature<RerunRequests> = () => () => ({
  describeRerun: notBuilt,
  rerunMission: notBuilt,
});
