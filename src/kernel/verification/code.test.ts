import { expect, test } from 'vitest';
import { createBench } from '../../tools/packages/testing/bench';
import pyplot from '../../tools/packages/testing/pyplot.py?raw';
import { buildWheel } from '../../tools/packages/testing/wheels';
import { createHarness } from '../testing/harness';
import { A_MODEL, call, scriptedBrain } from '../testing/scripted-brain';
import { forgeContent, played, verify, verifyElsewhere } from './testing/missions';

const js = (code: string) => call('run_js', { code: `const fs = require('fs');\n${code}` });
const python = (code: string) => call('run_python', { code });

test('code gives the same, unless it uses the clock or chance', async () => {
  const { home, id } = await played(
    [
      js("fs.writeFileSync('out/n.txt', String(fs.readFileSync('n.txt', 'utf8') * 2))"),
      js("console.log('before'); throw new Error('no')"),
      js('new Date().toISOString()'),
      python('import random\nrandom.random()'),
      python('import sys\nprint(set("abcdefgh"))\nassert not sys.flags.hash_randomization'),
      'Done',
    ],
    { files: { 'n.txt': '21', 'out/other.txt': '' } },
  );
  const { checks, conclusion } = await verifyElsewhere(await home.exportMission(id, []));
  expect(checks.map(({ verdict, reason }) => [verdict, reason])).toEqual([
    ['same', null],
    ['same', 'It fails in the same way.'],
    ['differs', 'It gives another result. It seems to use the clock.'],
    ['differs', 'It gives another result. It seems to use random numbers.'],
    ['same', null],
  ]);
  expect(conclusion).toBe('differs');
});

test('a stranger’s code sees only the files of its record', async () => {
  const { home, id } = await played(
    [
      js("fs.readdirSync('/home').join()"),
      js("fs.existsSync('diary.txt') ? fs.readFileSync('diary.txt', 'utf8') : 'No diary'"),
      js("fs.readFileSync('n.txt', 'utf8')"),
      'Done',
    ],
    { files: { 'n.txt': 'theirs' } },
  );
  const person = await createHarness({ files: { 'diary.txt': 'Dear diary', 'n.txt': 'mine' } });
  const mission = await person.importMission(await home.exportMission(id, []));
  const { checks, lines } = await verify(person, mission);
  expect(lines).toEqual(['run_js: not run', 'run_js: same', 'run_js: same']);
  expect(checks[0]?.reason).toContain('what else was in a folder');
  expect(checks[0]?.differences[0]?.fresh?.text).toBe('Result: "n.txt"');
});

test('a result that was abridged and saved for a small model is the same, until it is forged', async () => {
  const long = js('for (let n = 0; n < 3000; n++) console.log("line", n)');
  const { home, id } = await played([long, 'Done'], { contextTokens: 30_000 });
  const file = await home.exportMission(id, []);
  expect(Object.keys(home.snapshot())).toContainEqual(expect.stringContaining('/results/run_js-'));
  expect((await verifyElsewhere(file)).conclusion).toBe('reproduced');
  const forged = await forgeContent(file, (text) => text.replace('line 1500\n', 'line 1501\n'));
  expect((await verifyElsewhere(forged)).checks[0]?.differences).toMatchObject([
    { path: expect.stringContaining('/results/') },
  ]);
});

test('a package is downloaded for the check alone, and its lack is no difference', async () => {
  const locked = [buildWheel('tally', '1.0')];
  const brain = scriptedBrain({ orchestrator: [python('import tally\n6 * 7'), 'Done'] });
  const home = await createBench({ locked, brain });
  await home.useBrain(A_MODEL);
  const file = await home.exportMission((await home.run('Count')).id, []);

  const away = await createBench({ locked });
  const mission = await away.importMission(file);
  expect((await verify(away, mission)).conclusion).toBe('reproduced');
  expect(await away.installed()).toEqual([]);
  away.server.stop();
  expect(await verify(away, mission)).toMatchObject({
    conclusion: 'unproven',
    checks: [{ reason: 'It needs the package tally, which could not be downloaded.' }],
  });
});

test('a figure that was numbered past an earlier one gets the same name', async () => {
  const files = { 'matplotlib/__init__.py': '', 'matplotlib/pyplot.py': pyplot };
  const draw = python('import matplotlib.pyplot as plt\nplt.suptitle("Rain")');
  const home = await createBench({
    locked: [buildWheel('matplotlib', '3.0', { files })],
    files: { 'rain.png': 'first', 'rain-2.png': 'second' },
    brain: scriptedBrain({ orchestrator: [draw, 'Done'] }),
  });
  const mission = await home.run('Draw');
  expect(mission.files).toEqual(['/home/rain-3.png']);
  expect((await verify(home, mission.id)).lines).toEqual(['run_python: same']);
});
