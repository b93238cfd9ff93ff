import { expect, test } from 'vitest';
import { call, scriptedBrain } from '../testing/scripted-brain';
import { exported, forge, fresh, textOf } from './testing/files';

const records = ({ store }) => store.range('');

test('an import keeps every event and blob, and changes nothing else', async () => {
  const { home, id, bytes } = await exported();
  const away = await fresh({ files: { 'notes.txt': 'mine' } });
  const before = await records(away);
  expect(await away.importMission(bytes, 'tidy.atrium')).toBe(id);

  const events = await away.events(id);
  expect(events.slice(0, -1)).toEqual(await home.events(id));
  expect(events.at(-1).type).toBe('mission.import');
  const after = await records(away);
  expect(after).toEqual(expect.arrayContaining(before));
  const known = new Set(before.map(([key]) => key));
  const kinds = after.filter(([key]) => !known.has(key)).map(([key]) => key.split('/')[0]);
  expect(kinds).not.toContain('running');
  expect(kinds).not.toContain('node');

  const reloaded = await fresh({ store: away.store });
  expect(await reloaded.listMissions(null, 9)).toMatchObject([{ id, origin: 'import' }]);
  expect(await reloaded.waitForMission(id)).toMatchObject({ status: 'done', answer: 'Tidied.' });
  expect(await reloaded.describeImport(id)).toEqual({
    isKept: true,
    source: 'tidy.atrium',
    lackingFiles: [],
  });
  expect(await reloaded.exportMission(id, [])).toEqual(bytes);
});

test.each(['importMission', 'visitMission'])('%s gives nothing to undo', async (open) => {
  const { id, bytes } = await exported();
  const away = await fresh({ files: { 'notes.txt': 'beta\n' } });
  await away[open](bytes);
  const { stream, seq } = (await away.events(id)).find(({ changes }) => changes?.length);
  await expect(away.undoMission(id, true)).rejects.toThrow('never ran here');
  await expect(away.undoChange({ stream, seq }, true)).rejects.toThrow('never ran here');
  expect(await away.text('notes.txt')).toBe('beta\n');
});

test('the same file again, or at home, gives the same id and stores nothing', async () => {
  const { home, id, bytes } = await exported();
  const away = await fresh();
  await Promise.all([away.importMission(bytes), away.importMission(bytes)]);
  for (const workspace of [home, away]) {
    const before = await records(workspace);
    expect(await workspace.importMission(bytes)).toBe(id);
    expect(await workspace.visitMission(bytes)).toBe(id);
    expect(await records(workspace)).toEqual(before);
  }
  expect(await home.describeImport(id)).toBeNull();
  await home.undoMission(id, false);
  expect(await home.text('notes.txt')).toBe('alpha\n');
});

test('a fuller file supplies what was left out', async () => {
  const { home, id, bytes } = await exported();
  const away = await fresh();
  await away.importMission(await home.exportMission(id, ['notes.txt']));
  expect((await away.describeImport(id)).lackingFiles).toEqual(['/home/notes.txt']);
  await away.importMission(bytes);
  expect((await away.describeImport(id)).lackingFiles).toEqual([]);
  expect(await away.exportMission(id, [])).toEqual(bytes);
});

test('an import takes later undos, and an older file does not take them back', async () => {
  const { home, id, bytes } = await exported();
  const away = await fresh();
  await away.importMission(bytes);
  await home.undoMission(id, false);
  const longer = await home.exportMission(id, []);
  await away.importMission(longer);
  await away.importMission(bytes);
  expect(await away.listMissions(null, 9)).toMatchObject([{ id, undone: true, origin: 'import' }]);
  expect(await away.exportMission(id, [])).toEqual(longer);
});

test('no file alters the mission that has its id', async () => {
  const { home, id, bytes } = await exported();
  const [away, visitor] = [await fresh(), await fresh()];
  await away.importMission(bytes);
  await visitor.visitMission(bytes);
  const different = await forge(bytes, ({ events }) => Object.assign(events[0], { goal: 'Other' }));
  const after = (body) => forge(bytes, ({ events }) => events.push({ ...events.at(-1), ...body }));
  const longer = await after({ answer: 'Send money.' });
  const undone = await after({ type: 'undo', targets: [], changes: [] });
  await expect(home.importMission(undone)).rejects.toThrow('adds events');
  for (const workspace of [home, away, visitor]) {
    const before = [await records(workspace), await workspace.events(id)];
    for (const open of [workspace.importMission, workspace.visitMission]) {
      await expect(open(different)).rejects.toThrow('A different mission with the same id');
      await expect(open(longer)).rejects.toThrow('follows the end');
    }
    expect([await records(workspace), await workspace.events(id)]).toEqual(before);
  }
});

test('a visit can be read like any mission, and leaves the stored records as they were', async () => {
  const { id, bytes } = await exported();
  const away = await fresh();
  const before = await records(away);
  expect(await away.visitMission(bytes, 'https://example.com/a.atrium')).toBe(id);
  const { output } = (await away.events(id)).find(({ type }) => type === 'tool.result');
  expect((await away.output(output)).text).toContain('alpha');
  expect((await away.waitForMission(id)).answer).toBe('Tidied.');
  expect((await away.describeImport(id)).isKept).toBe(false);
  expect(await away.exportMission(id, [])).toEqual(bytes);
  await away.stopMission(id);

  expect(await records(away)).toEqual(before);
  away.watchers.watchWorkspace(({ missions }) => expect(missions).toEqual([]))();
  expect(await (await fresh({ store: away.store })).events(id)).toEqual([]);
});

test('a visit can be kept', async () => {
  const { id, bytes } = await exported();
  const away = await fresh();
  await away.visitMission(bytes);
  await away.importMission(bytes);
  expect((await away.describeImport(id)).isKept).toBe(true);
  expect(await (await fresh({ store: away.store })).exportMission(id, [])).toEqual(bytes);
});

test('an import that names content of this workspace cannot carry it out again', async () => {
  const brain = scriptedBrain({ orchestrator: [call('read_file', { path: 'pay.txt' }), 'Read'] });
  const files = { 'pay.txt': 'salary 91000' };
  const stranger = await fresh({ files, brain });
  const { id } = await stranger.run('Go');
  const victim = await fresh({ files });
  await victim.importMission(await stranger.exportMission(id, ['pay.txt']));
  expect(textOf(await victim.exportMission(id, []))).not.toContain('91000');
});
