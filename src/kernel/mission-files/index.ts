import { Refusal } from '../../core/errors';
import type { MissionFileRequests } from '../../core/requests/mission-files';
import type { Feature } from '../feature';

const notBuilt = (): Promise<never> => Promise.reject(new Refusal('Not built yet.'));

export const missionFiles: Feature<MissionFileRequests> = () => () => ({
  listExport: notBuilt,
  exportMission: notBuilt,
  importMission: notBuilt,
  visitMission: notBuilt,
});
