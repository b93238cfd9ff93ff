import { kernel } from '../state/kernel';
import { useWorkspace } from '../state/workspace';

export interface Visit {
  mission: string;
  bytes: Uint8Array;
  source: string;
}

/** The files that this tab's windows show, by mission. */
const shown = new Map<string, Visit>();

/**
 * Keeps a visit readable until the returned function is called.
 * It lives in the kernel's memory, and a kernel that takes over from another tab starts without it.
 */
export function holdVisit(visit: Visit): () => void {
  const { mission, bytes, source } = visit;
  const renew = async (): Promise<void> => {
    if (!(await kernel.describeImport(mission))) await kernel.visitMission(bytes, source);
  };
  shown.set(mission, visit);
  const unsubscribe = useWorkspace.subscribe(({ view }, { view: earlier }) => {
    // A new kernel sends a new list. So does a change to it, which costs one query.
    if (view?.missions !== earlier?.missions)
      renew().catch((error: unknown) => console.warn(error));
  });
  return () => {
    unsubscribe();
    if (shown.get(mission) === visit) shown.delete(mission);
  };
}

export async function keepVisit(mission: string, source: string | null): Promise<void> {
  const bytes = shown.get(mission)?.bytes ?? (await kernel.exportMission(mission, []));
  await kernel.importMission(bytes, source ?? undefined);
}
