import { describeBrain } from '../../core/brain';
import type { WorkspaceView } from '../../core/kernel-api';
import type { MissionState } from '../../core/mission/state';
import type { BrainChoice } from '../../core/schemas/settings';
import { useEarlierServers } from '../apps/settings/earlier-servers';
import { faultOf } from '../brains/availability';
import { useLocalModels } from '../brains/local-list';

export interface BrainOption {
  /** Stays the same while the list loads. */
  key: string;
  label: string;
  choice: BrainChoice;
}

function optionOf(choice: BrainChoice): BrainOption {
  const { name } = describeBrain(choice);
  if (choice.id !== 'api') return { key: JSON.stringify(choice), label: name, choice };
  const { baseUrl, model } = choice;
  return { key: `${baseUrl} ${model}`, label: `${name} at ${new URL(baseUrl).host}`, choice };
}

/** The one in Settings first, and then the others that are set up here. Never one that a mission file names. */
export function useBrainOptions(
  mission: MissionState,
  { settings, keyOrigins }: Pick<WorkspaceView, 'settings' | 'keyOrigins'>,
): BrainOption[] {
  const localModels = useLocalModels(true);
  const others: BrainChoice[] = [
    { id: 'simulated' },
    ...(mission.isImported ? [] : [mission.brain]),
    ...Object.values(settings.roleBrains),
    ...useEarlierServers(settings.brain),
    ...(localModels ?? []).map(({ id }): BrainChoice => ({ id: 'local', model: id })),
  ];
  const usable = others.filter((choice) => !faultOf(choice, keyOrigins, localModels ?? []));
  const options = [settings.brain, ...usable].map(optionOf);
  return options.filter((option) => options.find(({ key }) => key === option.key) === option);
}
