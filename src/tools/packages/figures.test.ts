import { expect, it } from 'vitest';
import { createBench } from './testing/bench';
import pyplot from './testing/pyplot.py?raw';
import { buildWheel } from './testing/wheels';

const locked = [
  buildWheel('matplotlib', '3.0', {
    files: { 'matplotlib/__init__.py': '', 'matplotlib/pyplot.py': pyplot },
  }),
];

it('writes each shown or open figure once, over no other file', async () => {
  const bench = await createBench({ locked, files: { 'rain-2012.png': 'mine' } });
  const run = await bench.python(
    'import matplotlib.pyplot as plt',
    'plt.suptitle("Rain / 2012"); plt.show()',
    'plt.suptitle("Saved first"); plt.savefig("first.png"); plt.show()',
    'plt.suptitle("Shown first"); plt.show(); plt.savefig("second.png")',
    'plt.suptitle("Draft"); plt.savefig("draft.png"); plt.suptitle("Left open")',
    'blank = plt.figure()',
  );
  const expected = {
    'first.png': 'Saved first',
    'second.png': 'Shown first',
    'draft.png': 'Draft',
    'rain-2012-2.png': 'Rain / 2012',
    'left-open.png': 'Left open',
  };
  const figures = Object.keys(expected).map((name) => `/home/${name}`);
  expect(run.data, run.text).toEqual({ stdout: '', stderr: '', result: null, figures });
  for (const [name, text] of Object.entries(expected)) expect(await bench.text(name)).toBe(text);
  expect(await bench.text('rain-2012.png')).toBe('mine');
});

it('warns of missing glyphs, even when the code silences warnings', async () => {
  const run = await (await createBench({ locked })).python(
    'import warnings, matplotlib.pyplot as plt',
    'warnings.simplefilter("ignore")',
    'plt.suptitle("雨量")',
  );
  expect(run.text).toMatch(
    /^Warning: the figure's font cannot draw "雨量"[\s\S]*Wrote ~\/雨量.png/,
  );
});
