import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../core/tool';
import { Redactor } from '../../substrate/redaction';
import { fileTools } from '../../tools/files';
import { A_MODEL, call, forever, plan, scriptedBrain } from '../testing/scripted-brain';
import { holdsKey } from './key-search';
import { exported, fresh, textOf } from './testing/files';

const tool = (name: string, run) =>
  defineTool({ name, description: name, parameters: z.object({}), run });

const tools = [
  ...fileTools,
  tool('measure', async (_, { files }) => {
    await files.write('size.txt', Uint8Array.of((await files.read('pay.txt')).length));
    return { text: 'Measured', summary: 'Measured' };
  }),
  tool('dump', async (_, { files }) => ({
    text: strFromU8(await files.read('pay.txt')).repeat(20_000),
    summary: 'Dumped',
  })),
  tool('show', async (_, { files }) => {
    const { path, hash } = files.stat('chart.svg');
    return { text: 'Shown', summary: 'Shown', view: { kind: 'image', path, hash, title: '' } };
  }),
];

const FILES = { 'pay.txt': 'SECRET one\nend\n', 'open.txt': 'PUBLIC', 'chart.svg': '<svg>DRAWN' };

/** The Orchestrator finds the tools of these tests through `call_tool`. */
const custom = (name: string) => call('call_tool', { name, arguments: {} });

async function ran(turns, answer?) {
  const brain = { ...scriptedBrain({ orchestrator: [...turns, 'Done'] }), contextTokens: 64_000 };
  const home = await fresh({ files: FILES, brain, tools });
  await home.useBrain(A_MODEL);
  const state = await home.run('Go', { answer });
  return { home, id: state.id, state };
}

const statuses = (state) => new Set([...state.calls.values()].map(({ result }) => result.status));

test('the list names each file that the mission used, with the size of all its versions', async () => {
  const { home, id, bytes } = await exported();
  expect((await home.listExport(id)).files).toMatchObject([
    { path: '/home/notes.txt', size: 11, versions: 2, use: 'changed', withheld: null },
    { path: '/home/done.md', size: 7, versions: 1, use: 'created' },
  ]);
  expect(textOf(bytes)).not.toContain('unrelated');
});

test.each(['pay.txt', '~/wages.txt', 'Backup'])(
  'leaving out %s drops its versions, its other names, its copies and the results that show it',
  async (chosen) => {
    const { home, id, state } = await ran([
      call('read_file', { path: 'open.txt' }),
      call('read_file', { path: 'pay.txt' }),
      call('copy', { from: 'pay.txt', to: 'Backup/copy.txt' }),
      call('edit_file', { path: 'pay.txt', old_text: 'end', new_text: 'fin' }),
      call('move', { from: 'pay.txt', to: 'wages.txt' }),
      call('read_file', { path: 'Backup/copy.txt' }),
      call('grep', { pattern: 'one', path: 'wages.txt' }),
    ]);
    expect(statuses(state)).toEqual(new Set(['ok']));
    expect(textOf(await home.exportMission(id, []))).toContain('SECRET');
    const file = await home.exportMission(id, [chosen]);
    expect(textOf(file)).not.toContain('SECRET');
    expect(textOf(file)).toContain('PUBLIC');
    expect(await (await fresh()).importMission(file)).toBe(id);
  },
);

test('the version that a rejected edit would have made is left out too', async () => {
  const { home, id, state } = await ran(
    [call('edit_file', { path: 'pay.txt', old_text: 'end', new_text: 'fin' })],
    () => ({ decision: 'reject' }),
  );
  expect(statuses(state)).toEqual(new Set(['rejected']));
  expect(textOf(await home.exportMission(id, []))).toContain('SECRET one\nfin');
  expect(textOf(await home.exportMission(id, ['pay.txt']))).not.toContain('SECRET');
});

test('a long result that was saved as a file goes with its source, and other derived files are named', async () => {
  const { home, id } = await ran([custom('dump'), custom('measure')]);
  expect((await home.listExport(id)).files).toMatchObject([
    { path: '/home/pay.txt' },
    { isCallOutput: true, madeFrom: ['/home/pay.txt'] },
    { path: '/home/size.txt', isCallOutput: false, madeFrom: ['/home/pay.txt'] },
  ]);
  expect(textOf(await home.exportMission(id, ['pay.txt']))).not.toContain('SECRET');
});

test('a picture that only a result names is listed, included and can be left out', async () => {
  const { home, id } = await ran([custom('show')]);
  expect((await home.listExport(id)).files).toMatchObject([{ path: '/home/chart.svg' }]);
  const [whole, without] = [await home.exportMission(id, []), await home.exportMission(id, ['~'])];
  expect([textOf(whole).includes('DRAWN'), textOf(without).includes('DRAWN')]).toEqual([
    true,
    false,
  ]);
  for (const file of [whole, without]) expect(await (await fresh()).importMission(file)).toBe(id);
});

test('the list tells what else the log gives away', async () => {
  const { home } = await ran([call('read_file', { path: 'pay.txt' })]);
  const listing = await home.listExport((await home.run('And again')).id);
  expect(listing).toMatchObject({ earlierGoals: ['Go'], servers: [A_MODEL.baseUrl] });
  expect(listing.namedFiles.sort()).toEqual(['/home/chart.svg', '/home/open.txt']);
});

test('it names the files of which a small model was told, too', async () => {
  const brain = { ...scriptedBrain({ orchestrator: ['Done'] }), contextTokens: 4096 };
  const home = await fresh({ files: { 'pay.txt': '1', 'Old/a b.txt': '2' }, brain });
  await home.useBrain(A_MODEL);
  const { namedFiles } = await home.listExport((await home.run('Go')).id);
  expect(namedFiles.sort()).toEqual(['/home/Old/a b.txt', '/home/pay.txt']);
});

test('a mistyped path, an unknown mission and a running one are refused', async () => {
  const { home, id } = await exported();
  await expect(home.exportMission(id, ['note.txt'])).rejects.toThrow('~/note.txt is not among');
  await expect(home.exportMission(id, 'notes.txt')).rejects.toThrow('a list of paths');
  await expect(home.exportMission('nothing', [])).rejects.toThrow('There is no mission');
  const busy = await fresh({ brain: scriptedBrain({ orchestrator: [forever] }) });
  const running = await busy.startMission('Go', []);
  await expect(busy.exportMission(running, [])).rejects.toThrow('still running');
  await busy.stopMission(running);
  expect(await (await fresh()).importMission(await busy.exportMission(running, []))).toBe(running);
});

test('a fork travels, and forking a visit keeps the visit', async () => {
  const { id, bytes } = await exported();
  const away = await fresh({ brain: scriptedBrain({ orchestrator: ['Again'] }) });
  await away.visitMission(bytes);
  const fork = await away.forkMission(id, { instruction: 'Once more' });
  await away.finish(fork);
  expect(await (await fresh()).importMission(await away.exportMission(fork, []))).toBe(fork);
  const reloaded = await fresh({ store: away.store });
  expect(Object.keys(unzipSync(await reloaded.exportMission(id, [])))).toEqual(
    Object.keys(unzipSync(bytes)),
  );
});

test('a file that is left out does not travel in the Reviewer’s briefing', async () => {
  const brain = scriptedBrain({
    orchestrator: [plan({ id: 'sum', produces: ['sum.md'] }), 'Done'],
    sum: [
      call('read_file', { path: 'pay.txt' }),
      call('write_file', { path: 'sum.md', content: 'All paid.' }),
      'Done',
    ],
    review: [call('pass_review'), 'Checked'],
  });
  const home = await fresh({ files: FILES, brain });
  await home.useBrain(A_MODEL);
  const { id } = await home.run('Go');
  const { messages } = brain.requests.find(({ task }) => task.role === 'Reviewer');
  expect(messages[0].text).toContain('SECRET');
  expect(textOf(await home.exportMission(id, ['pay.txt']))).not.toContain('SECRET');
});

test('a key is found in a zip that also has an entry which cannot be read', () => {
  const key = 'sk-0123456789';
  const zip = zipSync({ 'a.bin': strToU8('a'), 'b.txt': strToU8(key.repeat(9)) });
  const view = new DataView(zip.buffer);
  const BZIP2 = 12;
  view.setUint16(view.getUint32(zip.length - 6, true) + 10, BZIP2, true);
  expect(holdsKey(zip, new Redactor(() => [key]))).toBe(true);
  expect(holdsKey(zip, new Redactor(() => ['sk-9876543210']))).toBe(false);
});
