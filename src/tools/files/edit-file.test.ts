import { expect, test } from 'vitest';
import { BINARY, UTF_16, WINDOWS_1252, workspaceWith } from './testing/workspace';

async function edit(content, old_text, new_text, replace_all = false) {
  const { callTool, readFile } = await workspaceWith({ 'a.txt': content });
  const reply = await callTool('edit_file', { path: 'a.txt', old_text, new_text, replace_all });
  return { ...reply, bytes: Buffer.from(await readFile('a.txt')) };
}

test.each([
  ['dollar signs are literal', 'cost: x', 'x', "$& $1 $$ $'", "cost: $& $1 $$ $'"],
  ['LF finds CRLF, which is kept', 'a\r\nb\r\nc\r\nd', 'b\nc', 'x\ny\nz', 'a\r\nx\r\ny\r\nz\r\nd'],
  ['CRLF finds LF', 'a\nb\n', 'a\r\nb', 'x\r\ny', 'x\ny\n'],
  ['a break at either end is taken whole', 'a\r\nb\r\nc', '\nb\n', '-', 'a-c'],
  ['mixed endings elsewhere stay', 'a\r\nb\nc\rd\r\n', 'c', 'x', 'a\r\nb\nx\rd\r\n'],
  ['a byte-order mark stays', '\ufeffcafé 😀', 'café', 'thé', '\ufeffthé 😀'],
])('%s', async (_, content, oldText, newText, expected) => {
  expect((await edit(content, oldText, newText)).bytes.toString()).toBe(expected);
});

test('several matches, even overlapping ones, need replace_all', async () => {
  expect(await edit('aaa', 'aa', 'b')).toMatchObject({
    ok: false,
    text: expect.stringContaining('2 times'),
  });
  const { text, bytes } = await edit('aaa\r\naa', 'aa', 'b', true);
  expect(bytes.toString()).toBe('ba\r\nb');
  expect(text).toContain('2 replacements');
});

test('a misquote is answered with the nearest lines, exactly as they stand', async () => {
  const content = '# Sales\nNorth\n\tThe total was 1,200 euros.\nEnd\n';
  const { ok, text } = await edit(content, 'North\n  The total is 1200 euros.', '');
  expect(ok).toBe(false);
  expect(text).toMatch(/at line 2, is:\nNorth\n\tThe total was 1,200 euros\.$/);
  expect((await edit(content, 'zebra crossing', '')).text).toContain('nor is anything like it');
});

test.each([
  [WINDOWS_1252, 'not saved as UTF-8'],
  [UTF_16, 'not saved as UTF-8'],
  [new Uint8Array(Buffer.from('plain words;5 and some more', 'utf16le')), 'not saved as UTF-8'],
  [BINARY, 'binary'],
])('a file that is not UTF-8 keeps every byte (%#)', async (content, cause) => {
  const { text, bytes } = await edit(content, '5', '6');
  expect(text).toContain(cause);
  expect(bytes).toEqual(Buffer.from(content));
});

test('an edit that would swell the file is refused before it is made', async () => {
  const { text } = await edit('a'.repeat(10_000), 'a', 'b'.repeat(10_000), true);
  expect(text).toContain('would add more than 8 MB');
});
