import { Refusal } from '../../core/errors';
import type { VerificationRequests } from '../../core/requests/verification';
import type { Feature } from '../feature';

const notBuilt = (): Promise<never> => Promise.reject(new Refusal('Not built yet.'));

export const verification: Feature<VerificationRequests> = () => () => ({
  checkRecord: notBuilt,
  checkCall: notBuilt,
});
