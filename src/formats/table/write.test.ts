import * as XLSX from '@e965/xlsx';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import type { Cell, ColumnType, Table } from '../../core/tables';
import { markdownTable } from './markdown';
import { readTable } from './read';
import { writeTable } from './write';

const pieces = fc.constantFrom(...'qzé日😀 ,;|\t\n"\'=+-@<&\\', '_x0041_', ', "');
const text = fc
  .tuple(fc.constantFrom('', '=', "'", "'=", '"', '-', '@'), fc.array(pieces, { maxLength: 5 }))
  .map(([start, middle]) => `${start}q${middle.join('')}z`);
const moment = fc
  .date({ min: new Date('1850-01-01'), max: new Date('2200-01-01'), noInvalidDate: true })
  .map((date) => date.toISOString());

/** For each type, any value, and one that shows the type. */
const VALUES: Record<ColumnType, [fc.Arbitrary<Cell>, Cell]> = {
  text: [text, 'q'],
  integer: [fc.maxSafeInteger(), 7],
  number: [fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value || 0), 1.234],
  boolean: [fc.boolean(), true],
  date: [moment.map((iso) => iso.slice(0, 10)), '2012-01-31'],
  datetime: [
    moment.map((iso) => iso.replace('T', ' ').replace(/(\.000)?Z/, '')),
    '2012-01-31 23:59:59',
  ],
};

const mayBeOutline = (rows: Cell[][]) => rows.filter(([first]) => first === null).length > 1;

const tables = fc
  .array(fc.tuple(text, fc.constantFrom(...(Object.keys(VALUES) as ColumnType[]))), {
    minLength: 1,
    maxLength: 4,
  })
  .chain((drawn) => {
    const columns = drawn.map(([name, type], index) => ({
      name: `${name.replace(/[\t\n]/g, ' ')}${index}`,
      type,
    }));
    const row = fc
      .tuple(...columns.map(({ type }) => fc.option(VALUES[type][0])))
      .filter((cells) => cells.some((cell) => cell !== null));
    const telling = columns.map(({ type }) => VALUES[type][1]);
    return fc
      .array(row, { maxLength: 6 })
      .filter((rows) => !mayBeOutline(rows))
      .map((rows): Table => ({ columns, rows: [...rows, telling] }));
  });

it.each(['a.csv', 'a.tsv', 'a.json', 'a.xlsx'])(
  'reads back what it wrote to %s, with nothing left out or guessed',
  async (name) => {
    await fc.assert(
      fc.asyncProperty(tables, async (table) => {
        const { columns, rows, notes } = await readTable(await writeTable(table, name), {
          name,
          keepTotals: true,
        });
        const changes = notes.filter((note) => !/may belong to/.test(note));
        expect({ columns, rows, changes }).toEqual({ ...table, changes: [] });
      }),
    );
  },
);

const TABLE: Table = {
  columns: [
    { name: 'note', type: 'text' },
    { name: '2012', type: 'integer' },
    { name: 'day', type: 'date' },
  ],
  rows: [
    ['=1+1', -5, '2012-01-31'],
    ['@a', null, null],
  ],
};
const written = async (name: string) => new TextDecoder().decode(await writeTable(TABLE, name));

it('keeps text that starts like a formula from running, and leaves negative numbers alone', async () => {
  expect(await written('a.CSV')).toBe("note,2012,day\n'=1+1,-5,2012-01-31\n'@a,,\n");
});

it('writes JSON records with the columns in order', async () => {
  expect(await written('a.json')).toContain('{"note": "=1+1", "2012": -5, "day": "2012-01-31"}');
});

it('writes a workbook with typed cells, real dates and columns that fit', async () => {
  const sheet = XLSX.read(await writeTable(TABLE, 'a.xlsx'), { cellStyles: true }).Sheets.Sheet1;
  expect([sheet.A2.t, sheet.A2.v, sheet.A2.f]).toEqual(['s', '=1+1', undefined]);
  expect([sheet.B2.v, sheet.C2.v, sheet.C2.w]).toEqual([-5, 40939, '2012-01-31']);
  expect(sheet['!cols']?.[2]?.wch).toBeGreaterThan(10);
});

it('refuses an unknown format, and text that a workbook would cut short', async () => {
  await expect(writeTable(TABLE, 'a.pdf')).rejects.toThrow(/must end in \.csv/);
  await expect(writeTable({ ...TABLE, rows: [['x'.repeat(40_000)]] }, 'a.xlsx')).rejects.toThrow(
    /32,767/,
  );
});

it('lets no cell add markup or a column to a Markdown table', async () => {
  const rows = [['a|b\\|<img src=x> ![i](u) *c* _d_\ne', 1, null]];
  const html = await marked.parse(markdownTable({ ...TABLE, rows }));
  expect(html).toContain('<td>a|b\\|&lt;img src=x&gt; ![i](u) *c* _d_<br>e</td>');
  expect(html).toContain('<td align="right">1</td>');
});
