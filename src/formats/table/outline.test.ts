import { expect, it } from 'vitest';
import { readText } from '../testing/tables';

/** Rows are separated by slashes. */
async function read(table: string) {
  const { rows, notes } = await readText(table.replaceAll('/', '\n'));
  return { rows: rows.map((row) => row.join()).join('/'), notes };
}

it.each([
  ['items that recur', 'd,i,n/S,a,100/,b,250/I,a,10/,b,25', 'S,a,100/S,b,250/I,a,10/I,b,25'],
  [
    'a total under each group',
    'd,i,n/S,a,1/,b,5/S total,,6/I,c,2/,d,7/I total,,9',
    'S,a,1/S,b,5/I,c,2/I,d,7',
  ],
  [
    'a total above each group',
    'd,i,n/S,,355/,a,105/,b,250/I,,137/,c,12/,d,125',
    'S,a,105/S,b,250/I,c,12/I,d,125',
  ],
  ['years', 'y,i,n/2024,a,1/,b,5/2025,a,2/,b,9', '2024,a,1/2024,b,5/2025,a,2/2025,b,9'],
  [
    'two levels',
    'r,d,i,n/N,S,a,1/,,b,5/,I,a,2/,,b,9/W,S,a,3/,,b,4',
    'N,S,a,1/N,S,b,5/N,I,a,2/N,I,b,9/W,S,a,3/W,S,b,4',
  ],
])('fills labels down in an outline with %s', async (_, table, rows) => {
  const reading = await read(table);
  expect(reading.rows).toBe(rows);
  expect(reading.notes.at(-1)).toMatch(/filled \d empty cells with the label above/);
});

it('warns, and fills nothing, where the labels may be missing', async () => {
  expect(await read('d,i,n/S,a,1/,b,5/I,c,2/,d,9')).toEqual({
    rows: 'S,a,1/,b,5/I,c,2/,d,9',
    notes: [expect.stringMatching(/^"d" has 2 empty cells, from row 3, that may belong/)],
  });
});

it.each(['S,a,1/,b,5/S,a,2/I,b,9', ',a,1/S,b,5/,a,2/I,b,9'])(
  'leaves the gaps in %s alone',
  async (rows) => {
    expect(await read(`d,i,n/${rows}`)).toEqual({ rows, notes: [] });
  },
);
