import { expect, test } from 'vitest';
import { kindOf, nodeOf } from '../../core/changes';
import { KEYS } from '../../storage/keys';
import { createMemoryStore } from '../../storage/memory-store';
import { exported, forge, fresh } from '../mission-files/testing/files';
import { A_MODEL, call, scriptedBrain } from '../testing/scripted-brain';

/** Reads the notes once, and then gives what it found as its answer. */
const reader = () =>
  scriptedBrain({
    orchestrator: [
      ({ messages }) =>
        messages.at(-1).role === 'tool'
          ? messages.at(-1).text
          : call('read_file', { path: 'notes.txt' }),
    ],
  });

test('a fork of a visit runs nothing that was open, on the person’s brain and the carried files', async () => {
  const { home, id, bytes } = await exported();
  const theirs = { ...A_MODEL, baseUrl: 'https://stranger.test/v1' };
  const file = await forge(bytes, ({ events }) =>
    Object.assign(events[0], {
      brain: theirs,
      roleBrains: { Orchestrator: theirs },
      folder: '/home/Documents',
    }),
  );
  const [opened, brain] = [new Set(), reader()];
  const harness = await fresh({
    files: { 'notes.txt': 'private' },
    brain: (choice) => opened.add(choice.baseUrl) && brain,
  });
  await harness.useBrain(A_MODEL);
  await harness.visitMission(file);
  const before = harness.snapshot();
  const events = await home.events(id);
  const edited = events.find(({ type, changes }) => type === 'tool.result' && changes.length).seq;
  for (const { seq } of events) {
    const fork = await harness.finish(await harness.forkMission(id, { seq }), () => {
      throw new Error('Something of the file’s was offered.');
    });
    expect(fork.answer).toContain(seq < edited ? 'alpha' : 'beta');
    expect(fork.folder).toBe('/home/Missions/tidy-my-notes');
    const ran = [...fork.calls.values()].filter(
      ({ result }) => result.seq > fork.fork.foreign && result.status !== 'stopped',
    );
    expect(ran.map(({ name }) => name)).toEqual(['read_file']);
  }
  expect([...opened]).toEqual([A_MODEL.baseUrl]);
  expect(harness.snapshot()).toEqual(before);
});

test('a visit that cannot be kept is not forked', async () => {
  const { id, bytes } = await exported();
  const memory = createMemoryStore();
  const write = async (writes, guard) => {
    if (writes.some(([key]) => key === KEYS.origins + id)) throw new Error('The disk is full');
    return memory.write(writes, guard);
  };
  const harness = await fresh({ store: { ...memory, write }, brain: reader() });
  await harness.visitMission(bytes);
  await expect(harness.forkMission(id, {})).rejects.toThrow();
  expect(await harness.listMissions(null, 10)).toEqual([]);
});

test('what a file left out is named, and is not taken from the workspace', async () => {
  const { home, id } = await exported();
  const harness = await fresh({ files: { 'mine.txt': 'beta\n' }, brain: reader() });
  await harness.importMission(await home.exportMission(id, ['notes.txt']));
  const fork = await harness.finish(await harness.forkMission(id, {}));
  expect(fork.fork.leftOut).toEqual(['/home/notes.txt']);
  expect(fork.answer).toContain('does not exist');
});

test('a file’s claims about the workspace cannot be undone or applied into it', async () => {
  const { id, bytes } = await exported();
  const harness = await fresh({
    files: { 'notes.txt': 'mine', 'keep.txt': 'mine too' },
    brain: reader(),
  });
  const kept = (await harness.listFolder('~')).find(({ path }) => path === '/home/keep.txt');
  const file = await forge(bytes, ({ events }) => {
    const result = events.findLast(({ type, changes }) => type === 'tool.result' && changes.length);
    result.changes.push({ before: { ...kept, hash: result.changes[0].after.hash }, after: null });
  });
  await harness.importMission(file);
  const before = harness.snapshot();
  await expect(harness.previewOutcome(id)).rejects.toThrow(/came from a file/);
  const first = await harness.finish(await harness.forkMission(id, {}));
  const fork = await harness.finish(await harness.forkMission(first.id, { instruction: 'Again' }));

  expect(await harness.undoMission(fork.id, true)).toEqual({ change: null });
  const claimed = [...fork.calls.values()].find(({ result }) => result.changes.length).result;
  await expect(harness.undoChange(claimed, true)).rejects.toThrow(/came from a mission file/);
  expect(harness.snapshot()).toEqual(before);

  const preview = await harness.previewOutcome(fork.id);
  expect(preview.changes.map((change) => `${kindOf(change)} ${nodeOf(change).path}`)).toEqual([
    'create /home/done.md',
    'edit /home/notes.txt',
  ]);
  expect(preview.conflicts).toEqual(['/home/notes.txt']);
  await harness.applyOutcome(fork.id, preview);
  await harness.undoMission(fork.id, false);
  expect([harness.snapshot(), (await harness.listRelatives(id)).held]).toEqual([before, null]);
});

test('a fork’s own file opens elsewhere, and names none of the files that it did not use', async () => {
  const { home, id } = await exported();
  await home.undoMission(id, false);
  const fork = await home.finish(await home.forkMission(id, { instruction: 'Again' }));
  const { files } = await home.listExport(fork.id);
  expect(files.map(({ path }) => path)).not.toContain('/home/other.txt');
  const harness = await fresh({ brain: reader() });
  await harness.importMission(await home.exportMission(fork.id, []));
  expect((await harness.finish(await harness.forkMission(fork.id, {}))).answer).toContain('alpha');
});
