import { Refusal } from '../../core/errors';
import type { HistoryRequests } from '../../core/requests/history';
import type { Feature } from '../feature';

const notBuilt = (): Promise<never> => Promise.reject(new Refusal('Not built yet.'));

export const history: Feature<HistoryRequests> = () => () => ({
  searchMissions: notBuilt,
});
