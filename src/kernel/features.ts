import type { ForkRequests } from '../core/requests/forks';
import type { HistoryRequests } from '../core/requests/history';
import type { MissionFileRequests } from '../core/requests/mission-files';
import type { RerunRequests } from '../core/requests/reruns';
import type { SteeringRequests } from '../core/requests/steering';
import type { VerificationRequests } from '../core/requests/verification';
import type { Feature } from './feature';
import { forks } from './forks';
import { history } from './history';
import { missionFiles } from './mission-files';
import { reruns } from './reruns';
import { steering } from './steering';
import { verification } from './verification';

export const features: Feature<
  ForkRequests &
    HistoryRequests &
    MissionFileRequests &
    RerunRequests &
    SteeringRequests &
    VerificationRequests
> = (parts) => {
  const forksOf = forks(parts);
  const historyOf = history(parts);
  const missionFilesOf = missionFiles(parts);
  const rerunsOf = reruns(parts);
  const steeringOf = steering(parts);
  const verificationOf = verification(parts);
  return (sender) => ({
    ...forksOf(sender),
    ...historyOf(sender),
    ...missionFilesOf(sender),
    ...rerunsOf(sender),
    ...steeringOf(sender),
    ...verificationOf(sender),
  });
};
