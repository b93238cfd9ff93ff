import { describeBrain } from '../../core/brain';
import type { LocalModel } from '../../core/local-models';
import { PROVIDER_FACTS, type ServerAddress } from '../../core/providers';
import type { BrainChoice } from '../../core/schemas/settings';

/** At any other address there may be a proxy that holds the key. */
export function lacksKey(
  { provider, baseUrl }: ServerAddress,
  keyOrigins: readonly string[],
): boolean {
  const { needsKey, baseUrl: usual } = PROVIDER_FACTS[provider];
  if (!needsKey || usual === null || !URL.canParse(baseUrl)) return false;
  const { origin } = new URL(baseUrl);
  return origin === new URL(usual).origin && !keyOrigins.includes(origin);
}

/** Why a brain plainly cannot work, told without asking any server. `localModels` is null until it is known. */
export function faultOf(
  choice: BrainChoice,
  keyOrigins: readonly string[],
  localModels: readonly LocalModel[] | null,
): string | null {
  if (choice.id === 'api' && lacksKey(choice, keyOrigins))
    return `There is no ${PROVIDER_FACTS[choice.provider].name} key in this browser.`;
  if (choice.id !== 'local' || localModels === null) return null;
  const isThere = localModels.some(({ id, isDownloaded }) => id === choice.model && isDownloaded);
  return isThere ? null : `${describeBrain(choice).name} is no longer downloaded.`;
}
