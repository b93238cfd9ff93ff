import { vi } from 'vitest';
import { MissionJournal } from '../../../kernel/mission-journal';
import { createHarness, type HarnessOptions } from '../../../kernel/testing/harness';
import { Workspace } from '../../../storage/workspace';
import type { MissionState } from '../../mission/state';
import { MAIN_BRANCH } from '../../streams';

/**
 * A kernel for one mission, with copies of what the kernel itself held as it ran:
 * its journal's state after each event, and the branch's files after each commit.
 */
export async function recordLive(options: HarnessOptions) {
  const listen = vi.spyOn(Workspace.prototype, 'listen');
  const harness = await createHarness(options);
  const branch = await (listen.mock.contexts[0] as Workspace).branch(MAIN_BRANCH);
  listen.mockRestore();

  const filesNow = () => new Map([...branch.nodes.values()].map(({ path, hash }) => [path, hash]));
  const states = new Map<number, MissionState>();
  const files = new Map([[1, filesNow()]]);
  const watched = new WeakSet<MissionJournal>();
  const { watch } = MissionJournal.prototype;

  function observe(journal: MissionJournal): void {
    const { state } = journal;
    let { seq } = state;
    const keep = () => states.has(seq) || states.set(seq, structuredClone(state));
    // A commit can hold several events. The fold sets `seq` first, when the state is still that of the event before.
    Object.defineProperty(state, 'seq', {
      get: () => seq,
      set(next: number) {
        keep();
        seq = next;
      },
    });
    watch.call(journal, () => {
      keep();
      files.set(seq, filesNow());
    });
  }

  const spy = vi.spyOn(MissionJournal.prototype, 'watch').mockImplementation(function (listener) {
    if (!watched.has(this)) observe(this);
    watched.add(this);
    return watch.call(this, listener);
  });
  return { harness, states, files, end: () => spy.mockRestore() };
}
