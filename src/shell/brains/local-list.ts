import { useEffect, useState } from 'react';
import type { LocalModel } from '../../core/local-models';
import { kernel } from '../state/kernel';
import { useWorkspace } from '../state/workspace';

/**
 * The local models, or null while they are not known or not wanted. Nothing announces a deletion,
 * which the browser can also make, so they are listed again whenever `occasion` changes.
 */
export function useLocalModels(isWanted: boolean, occasion?: unknown): LocalModel[] | null {
  const settings = useWorkspace(({ view }) => view?.settings);
  const transferCount = useWorkspace(({ view }) => view?.transfers.length);
  const [listed, setListed] = useState<{ settings: unknown; models: LocalModel[] }>();
  useEffect(() => {
    if (!isWanted) return;
    let isCurrent = true;
    kernel.listLocalModels().then(
      (models) => isCurrent && setListed({ settings, models }),
      // Nothing is claimed of a list that cannot be had. The Brain page shows the cause.
      () => isCurrent && setListed(undefined),
    );
    return () => {
      isCurrent = false;
    };
  }, [isWanted, settings, transferCount, occasion]);
  // A list from before a model was chosen may not have its download yet.
  return isWanted && listed?.settings === settings ? (listed?.models ?? null) : null;
}
