import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffBytes, type LineDiff } from './line-diff';

const bytes = (text: string) => new TextEncoder().encode(text);
const diff = (before: string, after: string) => diffBytes(bytes(before), bytes(after));
const changed = ({ rows }: LineDiff) =>
  rows.filter(({ kind }) => kind === 'added' || kind === 'removed');

test('shows the changed lines with their numbers and some context', () => {
  const { rows, added, removed } = diff('a\nb\nc\nd\ne\n', 'a\nb\nc\nd\nE\nf\n');
  expect(rows.map(({ kind, line, text }) => `${kind} ${line} ${text}`)).toEqual([
    'same 3 c',
    'same 4 d',
    'removed 5 e',
    'added 5 E',
    'added 6 f',
  ]);
  expect([added, removed]).toEqual([2, 1]);
});

test('bytes that differ never read as no difference', () => {
  const pieces = fc.constantFrom('a', ' ', '\n', '\r\n', '\r', '\ufeff', '\u200b', '\0', 'é');
  const content = fc.oneof(fc.string({ unit: pieces }).map(bytes), fc.uint8Array());
  fc.assert(
    fc.property(content, content, (before, after) => {
      fc.pre(before.join() !== after.join());
      const result = diffBytes(before, after);
      expect(changed(result).length > 0 || result.note !== null).toBe(true);
    }),
  );
});

test.each([
  ['a byte-order mark', 'a\n', '\ufeffa\n', /encoding/],
  ['line endings', 'a\nb\n', 'a\r\nb\r\n', /line endings/],
])('names a change of %s alone', (_, before, after, note) => {
  expect(diff(before, after).note).toMatch(note);
});

test('makes characters that hide or reorder text visible', () => {
  expect(changed(diff('pay 100\n', 'pay \u202e100\n')).at(-1)?.text).toBe('pay ‹U+202E›100');
});

test('marks a line ending only where the endings are mixed', () => {
  expect(changed(diff('a\r\nb\r\n', 'a\r\nc\r\n')).map(({ text }) => text)).toEqual(['b', 'c']);
  expect(changed(diff('a\r\nb\r\n', 'a\nc\r\n')).map(({ text }) => text)).toContain('a‹CR›');
});

test('the end of a very long line is not cut off', () => {
  const start = 'x'.repeat(5000);
  expect(changed(diff(`${start}1\n`, `${start}2\n`)).at(-1)?.text).toBe('2');
});

test('past its limits it shows a replacement, counts all of it, and says that it is cut', () => {
  const limits = { timeout: Number.POSITIVE_INFINITY, maxEditLength: 1, maxRows: 4 };
  const result = diffBytes(bytes('a\nb\nc\n'), bytes('d\ne\nf\n'), limits);
  expect(result).toMatchObject({
    added: 3,
    removed: 3,
    isComplete: false,
    note: expect.stringMatching(/replaced/),
  });
  expect(result.rows).toHaveLength(4);
});

test('a deleted file shows all that it held', () => {
  expect(diffBytes(bytes('a\nb'), null)).toMatchObject({ added: 0, removed: 2 });
});
