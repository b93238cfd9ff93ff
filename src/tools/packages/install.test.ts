import { describe, expect, it } from 'vitest';
import { createHarness } from '../../kernel/testing/harness';
import { call, scriptedBrain } from '../../kernel/testing/scripted-brain';
import { packageTools } from '.';
import { createBench } from './testing/bench';
import { buildWheel } from './testing/wheels';

const needing = (name: string, version: string, ...requirements: string[]) =>
  buildWheel(name, version, { metadata: requirements.map((line) => `Requires-Dist: ${line}`) });

describe('install_package', () => {
  it.each(['json', 'html'] as const)('takes the newest fit release of a %s index', async (form) => {
    const index = [
      buildWheel('app', '1.9'),
      buildWheel('app', '1.10', { listing: { requiresPython: '>=3.9' } }),
      buildWheel('app', '2.0', { listing: { yanked: true } }),
      buildWheel('app', '3.0', { listing: { requiresPython: '<3.12' } }),
      buildWheel('app', '3.1', { metadata: ['Requires-Python: >=3.15'] }),
      buildWheel('app', '4.0', { tag: 'cp314-cp314-win_amd64' }),
      buildWheel('app', '4.1', { tag: 'py2-none-any' }),
      buildWheel('app', '5.0rc1'),
    ];
    const bench = await createBench({ index, form });
    expect((await bench.install('app')).text).toBe('Installed app 1.10. Import it as app.');
    expect(bench.server.heard.join()).not.toContain('app-3.0');
  });

  it('follows markers, extras and cycles', async () => {
    const app = buildWheel('app', '1.0', {
      metadata: [
        'Provides-Extra: very-fast',
        'Requires-Dist: core (>=1,<2)',
        'Requires-Dist: windows-only; sys_platform == "win32"',
        'Requires-Dist: turbo; extra == "very_fast"',
        'Requires-Dist: linter @ https://example.com/linter.zip ; extra == "dev"',
      ],
    });
    const index = [
      app,
      needing('core', '1.5', 'app'),
      needing('core', '2.0'),
      needing('turbo', '1.0'),
    ];
    const bench = await createBench({ index });
    expect((await bench.install('app[fastest]')).text).toContain('no extra called fastest');
    await bench.install('app[very-fast]==1.0');
    expect(await bench.installed()).toEqual(['app 1.0', 'core 1.5', 'turbo 1.0']);
  });

  it("turns back to versions that fit each other and Pyodide's, which PyPI is not asked for", async () => {
    const index = [
      needing('app', '3.0', 'arrays>=2'),
      needing('app', '2.0', 'arrays', 'shared', 'picky'),
      needing('picky', '1.0', 'shared<2'),
      needing('shared', '1.0'),
      ...Array.from({ length: 12 }, (_, minor) => needing('shared', `2.${minor}`)),
    ];
    const bench = await createBench({ index, locked: [buildWheel('arrays', '1.0')] });
    await bench.install('app');
    expect(await bench.installed()).toEqual(['app 2.0', 'arrays 1.0', 'picky 1.0', 'shared 1.0']);
    expect(bench.server.heard).not.toContain('/simple/arrays/');
    expect((await bench.install('shared>=2')).text).toContain(
      'clashes with the installed shared 1.0',
    );
  });

  it.each([
    ['is not in the package index', []],
    ['has no pure-Python wheel', [buildWheel('part', '1.0', { tag: 'cp314-cp314-win_amd64' })]],
    [
      'does not support Python 3.14.2',
      [buildWheel('part', '1.0', { listing: { requiresPython: '<3' } })],
    ],
    ['has no SHA-256', [buildWheel('part', '1.0', { listing: { sha256: '' } })]],
    [
      'does not match its SHA-256',
      [buildWheel('part', '1.0', { listing: { sha256: '0'.repeat(64) } })],
    ],
  ])('installs nothing when a dependency %s', async (reason, parts) => {
    const index = [needing('app', '1.0', 'fine', 'part'), needing('fine', '1.0'), ...parts];
    const bench = await createBench({ index });
    expect(await bench.install('app')).toMatchObject({
      ok: false,
      text: expect.stringContaining(reason),
    });
    expect(await bench.installed()).toEqual([]);
  });

  it('sends nothing until the person has approved that name', async () => {
    const brain = scriptedBrain({
      orchestrator: [
        call('install_package', { name: 'app' }),
        call('install_package', { name: 'appp' }),
        'Done',
      ],
    });
    const bench = await createBench({
      brain,
      index: [buildWheel('app', '1.0'), buildWheel('appp', '1.0')],
    });
    const heardWhenAsked: number[] = [];
    await bench.run('Get what you need', {
      answer: () => ({
        decision: heardWhenAsked.push(bench.server.heard.length) === 1 ? 'approve' : 'reject',
      }),
    });
    expect(heardWhenAsked).toEqual([0, 2]);
    expect(bench.server.heard.join()).not.toContain('appp');
    expect(await bench.installed()).toEqual(['app 1.0']);
  });

  it('sends nothing for what is not one name', async () => {
    const bench = await createBench({});
    for (const name of ['../admin', 'app @ https://example.com/a.whl', 'one two', 'app?x=1']) {
      expect((await bench.install(name)).text).toContain('does not name one package');
    }
    expect(bench.server.heard).toEqual([]);
  });
});

it('removes a package only when nothing else needs it, and a cycle whole', async () => {
  const index = [
    needing('app', '1.0', 'plugin', 'base'),
    needing('plugin', '1.0', 'app'),
    needing('base', '1.0'),
  ];
  const bench = await createBench({ index });
  const remove = async (name: string) => (await bench.callTool('remove_package', { name })).text;
  await bench.install('app');
  expect(await remove('base')).toBe('base is still needed. First remove app, plugin.');
  expect(await remove('App')).toBe('Removed app 1.0, plugin 1.0.');
  expect(await remove('app')).toBe('app is not installed.');
  expect(await bench.installed()).toEqual(['base 1.0']);
});

it('searches the real lock by name and by module, offline', async () => {
  const harness = await createHarness({ tools: packageTools });
  const search = async (query: string) =>
    (await harness.callTool('search_packages', { query })).text;
  expect(await search('PIL')).toMatch(
    /\.\npillow [\d.]+ \(downloads when imported\): import PIL\n/,
  );
  expect(await search('pandas')).not.toContain('tests');
  expect(await search('openpyxl')).toMatch(/^0 matches.\nPyPI was not searched/);
});
