import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { abridge } from '../../runtime/room';
import { matchesText } from './recorded-text';
import { hasSameContent } from './same-content';

test('any abridgement of a text matches it, and no longer once an end is changed', () => {
  const unit = fc.constantFrom('a', '1', '\n', '😀', '\n[…]\n');
  const texts = fc.string({ unit, minLength: 200, maxLength: 400 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 40, max: 190 }), (text, room) => {
      const recorded = `[The result has 9 characters, and its middle is left out.]\n${abridge(text, room)}`;
      expect(matchesText(recorded, text)).toBe(true);
      expect(matchesText(recorded, `${text}9`)).toBe(false);
      expect(matchesText(recorded, `9${text}`)).toBe(false);
    }),
  );
});

test.for([
  ['a=[key hidden]\nb=2', 'a=sk-12345678\nb=2', true],
  ['[key hidden] [key hidden]', 'sk-12345678 sk-87654321', true],
  ['a=[key hidden]\nb=3', 'a=sk-12345678\nb=2', false],
  ['total [key hidden]5', 'total 15', false],
  ['[key hidden]2', 'many words, then 2', false],
  ['one\n[4 more characters cut]', 'one two', true],
  ['two\n[4 more characters cut]', 'one two', false],
  ['one', 'one two', false],
] as const)('%j against %j is %s', ([recorded, fresh, expected]) => {
  expect(matchesText(recorded, fresh)).toBe(expected);
});

test('files are compared without the date on which they were written, and by all else', () => {
  const book = (year: number, cell: string) =>
    zipSync(
      {
        'docProps/core.xml': strToU8(
          `<dcterms:created a="b">${year}-01-01T00:00:00Z</dcterms:created>`,
        ),
        'xl/sheet1.xml': strToU8(cell),
      },
      { mtime: new Date(year, 0) },
    );
  expect(hasSameContent('a.xlsx', book(2020, '1'), book(2021, '1'))).toBe(true);
  expect(hasSameContent('a.xlsx', book(2020, '1'), book(2020, '2'))).toBe(false);
  expect(hasSameContent('a.xlsx', strToU8('x'), strToU8('y'))).toBe(false);
  const svg = (date: string, text: string) => strToU8(`<dc:date>${date}</dc:date>${text}`);
  expect(hasSameContent('a.svg', svg('2020-01-01', '1'), svg('2021-01-01', '1'))).toBe(true);
  expect(hasSameContent('a.svg', svg('2020-01-01', '1'), svg('2020-01-01', '2'))).toBe(false);
  expect(hasSameContent('a.txt', svg('2020-01-01', '1'), svg('2021-01-01', '1'))).toBe(false);
});

test('an archive with more in an entry than it declares is not the same', () => {
  const honest = zipSync({ 'a.txt': strToU8('a'.repeat(99)) });
  const padded = zipSync({ 'a.txt': strToU8(`${'a'.repeat(99)} and more`) });
  const view = new DataView(padded.buffer);
  view.setUint32(view.getUint32(padded.length - 6, true) + 24, 99, true);
  expect(hasSameContent('a.zip', padded, honest)).toBe(false);
});
