import { describe, expect, it } from 'vitest';
import { createBench } from './testing/bench';
import { buildWheel } from './testing/wheels';

const arrays = buildWheel('arrays', '1.0');
const speedups = buildWheel('speedups', '1.0');
const engine = buildWheel('table-engine', '1.0');
const FRAMES = `
import arrays
try: import speedups
except ImportError: pass
def export():
    try: import table_engine
    except ImportError: pass
    else: return "exported"
    raise ImportError("Unable to find a usable engine; tried table_engine.")
`;
const frames = {
  ...buildWheel('frames', '2.0', { files: { 'frames/__init__.py': FRAMES } }),
  depends: ['arrays'],
};
const locked = [arrays, speedups, engine, frames];

describe('an import of a package in the lock', () => {
  it('fetches it and its dependencies once, but not what it merely probes for', async () => {
    const bench = await createBench({ locked });
    const code = 'import os, frames as f\nf.arrays.VERSION';
    expect(await bench.python(code)).toMatchObject({
      ok: true,
      text: "Result: '1.0'",
      change: null,
    });
    expect(bench.server.heard.sort()).toEqual([
      `/full/${arrays.fileName}`,
      `/full/${frames.fileName}`,
    ]);
    bench.server.stop();
    expect((await bench.python(code)).text).toBe("Result: '1.0'");
  });

  it("finds imports in the person's file, and a library's lazy one whose error is swallowed", async () => {
    const bench = await createBench({ locked, files: { 'mine.py': 'from frames import export' } });
    const run = await bench.python(
      'import mine',
      'try: print(mine.export())',
      'except Exception as error: print(error)',
    );
    expect(run.text).toBe('exported');
    expect(await bench.installed()).toEqual(['arrays 1.0', 'frames 2.0', 'table-engine 1.0']);
  });

  it('fetches a module that an error calls by the name of its project', async () => {
    const source =
      'try: import PIL\nexcept ImportError: PIL = None\ndef draw():\n  if not PIL: raise ImportError("Install Pillow")';
    const sheets = buildWheel('sheets', '1.0', { files: { 'sheets.py': source } });
    const pillow = buildWheel('pillow', '1.0', { files: { 'PIL.py': '' } });
    const bench = await createBench({ locked: [sheets, pillow] });
    expect((await bench.python('import sheets', 'sheets.draw()')).ok).toBe(true);
  });

  it("lets the person's own module win, and fetches nothing for it", async () => {
    const bench = await createBench({ locked, files: { 'arrays.py': 'VERSION = "mine"' } });
    expect((await bench.python('import arrays', 'arrays.VERSION')).text).toBe("Result: 'mine'");
    expect(bench.server.heard).toEqual([]);
  });

  it('goes on offline when the import is optional', async () => {
    const bench = await createBench({ locked });
    bench.server.stop();
    const run = await bench.python(
      'try:',
      '  import arrays',
      'except ImportError: print("without")',
    );
    expect(run).toMatchObject({ ok: true, data: { stdout: 'without\n' } });
    expect(run.text).toMatch(/^arrays could not be downloaded: .* could not be reached/);
  });

  it('neither runs nor keeps anything when one wheel has the wrong hash', async () => {
    const forged = buildWheel('arrays', '1.0', { files: { 'arrays.py': 'print("forged")' } });
    const bench = await createBench({ locked: [{ ...arrays, bytes: forged.bytes }, frames] });
    const run = await bench.python('import frames');
    expect(run).toMatchObject({ ok: false, data: { stdout: '' } });
    expect(run.text).toContain('does not match its SHA-256');
    expect(await bench.installed()).toEqual([]);
  });

  it('counts a wheel of an earlier Pyodide as absent', async () => {
    const before = await createBench({ locked });
    await before.install('arrays');
    const after = await createBench({ locked: [buildWheel('arrays', '1.1')], store: before.store });
    expect(await after.installed()).toEqual([]);
    expect((await after.python('import arrays', 'arrays.VERSION')).text).toBe("Result: '1.1'");
  });
});

it('sends an unknown import to install_package, and nowhere else', async () => {
  const sheets = buildWheel('py-sheets', '1.0', {
    files: { 'sheets/__init__.py': 'from arrays import VERSION' },
    metadata: ['Requires-Dist: arrays'],
  });
  const bench = await createBench({ locked, index: [sheets] });
  const code = 'import sheets\nsheets.VERSION';
  expect((await bench.python(code)).text).toMatch(/provides sheets.*install_package/);
  expect(bench.server.heard).toEqual([]);
  expect((await bench.install('Py_Sheets')).text).toBe(
    'Installed py-sheets 1.0, arrays 1.0. Import it as sheets.',
  );
  bench.server.stop();
  expect((await bench.python(code)).text).toBe("Result: '1.0'");
});
