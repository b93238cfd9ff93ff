import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isUndone } from '../core/mission/selectors';
import { missionStream } from '../core/streams';
import { fileTools } from '../tools/files';
import { createHarness } from './testing/harness';
import { call, scriptedBrain } from './testing/scripted-brain';

const write = (path, content) => call('write_file', { path, content });

async function afterMission(files, ...turns) {
  const brain = scriptedBrain({ orchestrator: [...turns, 'Done'] });
  const harness = await createHarness({ brain, files, tools: fileTools });
  await harness.setTier('control');
  const before = harness.snapshot();
  const state = await harness.run('Go', { answer: () => ({ decision: 'approve' }) });
  return {
    harness,
    before,
    state,
    undo: (overwrite = false) => harness.undoMission(state.id, overwrite),
  };
}

const path = fc
  .array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 3 })
  .map((names) => names.join('/'));
const operation = fc.oneof(
  fc.tuple(path, fc.constantFrom('1', '2', '3')).map(([path, content]) => write(path, content)),
  path.map((path) => call('make_dir', { path })),
  path.map((path) => call('delete', { path })),
  fc
    .tuple(fc.constantFrom('move', 'copy'), path, path)
    .map(([name, from, to]) => call(name, { from, to })),
);
const operations = fc.array(operation, { minLength: 1, maxLength: 12, size: 'max' });
const FILES = { 'a/a': 'x', 'a/b/c': 'y', b: new Uint8Array([0, 255, 13]) };

test('undo restores every byte of any mission, and redo takes the undo back', () =>
  fc.assert(
    fc.asyncProperty(operations, async (calls) => {
      const { harness, before, undo } = await afterMission(FILES, calls);
      const after = harness.snapshot();
      const { change } = await undo();
      expect(harness.snapshot()).toEqual(before);
      if (change) await harness.undoChange(change, false);
      expect(harness.snapshot()).toEqual(after);
      await undo();
      expect((await createHarness({ tools: [], store: harness.store })).snapshot()).toEqual(before);
    }),
  ));

test('whatever the person did since, an unasked undo loses none of it, and a forced one can be taken back', () =>
  fc.assert(
    fc.asyncProperty(operations, operations, path, async (calls, later, ownPath) => {
      const { harness, undo } = await afterMission(FILES, calls);
      for (const { name, args } of later) await harness.callTool(name, args);
      const { ok } = await harness.callTool('write_file', { path: ownPath, content: 'mine' });
      fc.pre(ok);
      const edited = harness.snapshot();
      const reply = await undo();
      if (reply.conflicts) expect(harness.snapshot()).toEqual(edited);
      else expect(Object.values(harness.snapshot())).toContain(edited[`/home/${ownPath}`]);
      const { change } = reply.conflicts ? await undo(true) : reply;
      if (change) expect(await harness.undoChange(change, false)).toHaveProperty('change');
      expect(harness.snapshot()).toEqual(edited);
    }),
  ));

test('undo asks before it overwrites an edit made between two of the mission’s own', async () => {
  const brain = scriptedBrain({
    orchestrator: [
      write('a', '1'),
      () => harness.write('a', 'person').then(() => call('read_file', { path: 'a' })),
      write('a', 'person, 2'),
      'Done',
    ],
  });
  const harness = await createHarness({ brain, files: { a: '0' }, tools: fileTools });
  const { id } = await harness.run('Go');
  expect(await harness.undoMission(id, false)).toEqual({ conflicts: ['/home/a'] });
  expect(await harness.text('a')).toBe('person, 2');
});

test('undo keeps a later rename, a later edit of a moved file, and files added to its folder', async () => {
  const { harness, undo } = await afterMission({ edited: '0', moved: '0' }, [
    write('edited', '1'),
    call('move', { from: 'moved', to: 'out/moved' }),
  ]);
  await harness.callTool('move', { from: 'edited', to: 'renamed' });
  await harness.write('out/moved', 'mine');
  await harness.write('out/added', 'also mine');
  await undo();
  expect(await Promise.all(['renamed', 'moved', 'out/added'].map(harness.text))).toEqual([
    '0',
    'mine',
    'also mine',
  ]);
});

test('one call can be undone alone, once', async () => {
  const { harness, state, undo } = await afterMission({}, [write('one', '1'), write('two', '2')]);
  const first = { stream: missionStream(state.id), seq: [...state.calls.values()][0].result.seq };
  await harness.undoChange(first, false);
  expect(harness.snapshot()).not.toHaveProperty(['/home/one']);
  expect(await harness.text('two')).toBe('2');
  await expect(harness.undoChange(first, false)).rejects.toThrow('already been undone');
  await undo();
  await harness.until(state.id, isUndone);
  expect(await harness.listMissions(null, 1)).toMatchObject([{ undone: true }]);
});

test('the person’s own call can be undone', async () => {
  const harness = await createHarness({ files: { 'd/a': 'keep' }, tools: fileTools });
  const { change } = await harness.callTool('delete', { path: 'd' });
  await harness.undoChange(change, false);
  expect(await harness.text('d/a')).toBe('keep');
});

test('a redo can be undone in its turn', async () => {
  const { harness, before, undo } = await afterMission({}, write('one', '1'));
  const redo = await harness.undoChange((await undo()).change, false);
  await harness.undoChange(redo.change, false);
  expect(harness.snapshot()).toEqual(before);
});
