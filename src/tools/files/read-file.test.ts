import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_RESULT_TEXT_LENGTH } from '../../core/limits';
import { BINARY, UTF_16, WINDOWS_1252, workspaceWith } from './testing/workspace';

test('a page names its lines and the way to the next', async () => {
  const { callTool } = await workspaceWith({ 'a.txt': 'one\r\ntwo\rthree\nfour\n' });
  const { text, data } = await callTool('read_file', { path: 'a.txt', offset: 2, limit: 2 });
  expect(data).toMatchObject({ text: 'two\rthree\n', firstLine: 2, totalLines: 4, nextOffset: 4 });
  expect(text).toBe(
    '[~/a.txt: lines 2-3 of 4. For more, call read_file with offset 4.]\ntwo\rthree\n',
  );
});

test('following the advice of each page gives the whole text, however long its lines', async () => {
  const { callTool, write } = await workspaceWith({});
  const length = fc.constantFrom(0, 3, 7499, 7500, 14_999, 15_000, 20_001);
  const line = fc
    .tuple(
      fc.constantFrom('', 'x'),
      fc.constantFrom('a', '😀'),
      length,
      fc.constantFrom('\n', '\r\n', ''),
    )
    .map(([first, letter, count, ending]) => `${first}${letter.repeat(count)}${ending}`);
  const property = fc.asyncProperty(
    fc.array(line, { maxLength: 4 }),
    fc.constantFrom(1, 400),
    async (lines, limit) => {
      await write('a.txt', lines.join(''));
      let whole = '';
      for (let position = {}; position; ) {
        const { text, data } = await callTool('read_file', { path: 'a.txt', limit, ...position });
        expect(text.length).toBeLessThan(MAX_RESULT_TEXT_LENGTH);
        expect(text.isWellFormed()).toBe(true);
        whole += text.slice(text.indexOf('\n') + 1);
        const [, offset, column = 1] = /offset (\d+)(?: and column (\d+))?/.exec(text) ?? [];
        position = offset && { offset: Number(offset), column: Number(column) };
        expect([data.nextOffset, data.nextColumn]).toEqual(
          position ? Object.values(position) : [null, null],
        );
      }
      expect(whole).toBe(lines.join(''));
    },
  );
  await fc.assert(property, { numRuns: 40 });
});

test.each([WINDOWS_1252, UTF_16, '\ufeffcafé;€5\r\n'])(
  'encodings read alike (%#)',
  async (content) => {
    const { callTool } = await workspaceWith({ 'a.csv': content });
    expect((await callTool('read_file', { path: 'a.csv' })).data.text).toBe('café;€5\r\n');
  },
);

test('an empty file is read as such', async () => {
  const { callTool } = await workspaceWith({ 'a.txt': '' });
  expect((await callTool('read_file', { path: 'a.txt', offset: 0 })).text).toBe(
    '[~/a.txt: empty]\n',
  );
});

test.each([
  [{ path: 'a.XLSX' }, 'query_table'],
  [{ path: 'a.zip' }, 'run_python'],
  [{ path: 'Documents' }, 'list_dir'],
  [{ path: 'A.txt' }, 'does not exist. Did you mean ~/a.txt?'],
  [{ path: 'a.txt', offset: 3 }, 'the file has 2 lines'],
  [{ path: 'a.txt', column: 5 }, 'past the end of line 1'],
])('%j is refused with advice', async (args, advice) => {
  const { callTool } = await workspaceWith({
    'a.XLSX': BINARY,
    'a.zip': BINARY,
    'a.txt': 'one\ntwo',
  });
  expect(await callTool('read_file', args)).toMatchObject({
    ok: false,
    text: expect.stringContaining(advice),
  });
});
