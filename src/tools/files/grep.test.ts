import { expect, onTestFinished, test, vi } from 'vitest';
import { Pacer } from './pacer';
import { BINARY, UTF_16, WINDOWS_1252, workspaceWith } from './testing/workspace';
import { TextSearch } from './text-search';

async function grep(files, args) {
  return (await workspaceWith(files)).callTool('grep', args);
}

test.each([
  [{ pattern: 'a.c' }, [1, 3]],
  [{ pattern: 'a.c', case_sensitive: true }, [1]],
  [{ pattern: '^a.c$', regex: true }, [1, 2, 3]],
  [{ pattern: '^a.c$', regex: true, case_sensitive: true }, [1, 2]],
  [{ pattern: 'CAFÉ' }, [4]],
  [{ pattern: 'a.c', path: 'a.txt', glob: '*.md' }, []],
])('%j finds lines %j', async (args, lines) => {
  const { data } = await grep({ 'a.txt': 'a.c\r\nabc\r\nA.C\r\ncafe\u0301' }, args);
  expect(data.matches.map(({ line }) => line)).toEqual(lines);
});

test('other encodings are searched, and what is skipped is named', async () => {
  const { text, data } = await grep(
    { 'a.csv': WINDOWS_1252, 'b.csv': UTF_16, 'c.xlsx': BINARY },
    { pattern: '€5' },
  );
  expect(data.total).toBe(2);
  expect(text).toMatch(/Skipped 1 file in a binary format.*~\/c\.xlsx\n~\/a\.csv:1: café;€5/);
});

test('all matches are counted when few are shown', async () => {
  const { text, data } = await grep({ 'a.txt': 'hit\n'.repeat(2000) }, { pattern: 'hit' });
  expect(data.total).toBe(2000);
  expect(text).toContain('Only the first 500 are shown');
});

test('in a huge line, text is shown where it is, and a regular expression says that it skipped', async () => {
  const files = { 'a.json': `${'x'.repeat(400_000)}needle${'y'.repeat(400_000)}` };
  expect((await grep(files, { pattern: 'needle' })).data.matches[0].text).toMatch(
    /^…x{80}needley{154}…$/,
  );
  expect((await grep(files, { pattern: 'ne+dle', regex: true })).text).toContain('lines too long');
});

test('a pattern that would backtrack for ever is answered', async () => {
  const { data } = await grep(
    { 'a.txt': `${'a'.repeat(5000)}!\naa` },
    { pattern: '^(a+)+$', regex: true },
  );
  expect(data.matches).toEqual([{ path: '/home/a.txt', line: 2, text: 'aa' }]);
});

test.each([
  [{ pattern: '(?=a)', regex: true }, 'Lookaround'],
  [{ pattern: '.{999}'.repeat(3), regex: true }, 'repeats too much'],
  [{ pattern: 'a\nb' }, 'within one line'],
  [{ pattern: 'a|b' }, 'set regex to true'],
])('%j gets advice', async (args, advice) => {
  expect((await grep({ 'a.txt': 'a\nb' }, args)).text).toContain(advice);
});

test('a Stop that arrives as a task ends a search in the middle of a file', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const stop = new AbortController();
  const slowFinder = {
    maxLineLength: 10,
    find() {
      if (now === 0) setTimeout(() => stop.abort(new Error('Stopped')));
      return now++;
    },
  };
  const search = new TextSearch(slowFinder, new Pacer(stop.signal));
  const files = { read: async () => new TextEncoder().encode('line\n'.repeat(1000)) };
  await expect(search.addFile({ files }, { path: '/home/a.txt', size: 5000 })).rejects.toThrow(
    'Stopped',
  );
  expect(search.total).toBeLessThan(100);
});
