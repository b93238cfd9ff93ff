import type { ForkRequests } from '../../core/requests/forks';
import type { Feature } from '../feature';
import { familyOf } from './family';
import { forkMission } from './fork-mission';
import { Outcomes } from './outcomes';

export const forks: Feature<ForkRequests> = (parts) => {
  const outcomes = new Outcomes(parts);
  return (sender) => ({
    forkMission: (mission, options) => forkMission(parts, sender, mission, options),
    listRelatives: (mission) => familyOf(parts.workspace.store, mission),
    previewOutcome: (mission) => outcomes.preview(mission),
    applyOutcome: (mission, shown) => outcomes.apply(sender, mission, shown),
  });
};
