import { raceAbort } from '../core/abort';
import type { Run } from './ports';

/** Resolves with the first value that `find` gives, now or after a commit. */
export function waitFor<Value>(
  { journal, signal }: Pick<Run, 'journal' | 'signal'>,
  find: () => Value | false | null | undefined,
): Promise<Value> {
  let unwatch = (): void => {};
  const found = new Promise<Value>((resolve) => {
    const check = (): void => {
      const value = find();
      if (value) resolve(value);
    };
    check();
    unwatch = journal.watch(check);
  });
  return raceAbort(found, signal).finally(unwatch);
}

/** Waits while the mission is paused or queued. */
export async function waitOutHold(run: Run): Promise<void> {
  await waitFor(run, () => run.journal.state.hold === null);
}
