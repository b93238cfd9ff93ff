import { expect, it } from 'vitest';
import { readText } from '../testing/tables';

/** Rows are separated by slashes, and the last column is the amount. */
async function amountsOf(header: string, body: string) {
  const { rows, notes } = await readText([header, ...body.split('/')].join('\n'));
  return { amounts: rows.map((row) => row.at(-1)), notes };
}

it.each([
  ['a closing total', 'k,n', 'a,10/b,20/TOTAL:,30', [10, 20]],
  ['an opening total', 'k,n', 'Total,30/a,10/b,20', [10, 20]],
  ['a total in sorted order', 'k,n', 'a,10/b,20/World,35/z,5', [10, 20, 5]],
  ['a rounded total', 'k,n', 'a,33.3/b,33.3/c,33.3/Total,100.0', [33.3, 33.3, 33.3]],
  ['a total beside an average', 'k,rate,n', 'a,1,10/b,4,20/Summe,2.5,30', [10, 20]],
  ['a total with no label', 'k,n', 'a,10/b,20/c,5/,35', [10, 20, 5]],
  ['a total among dates', 'day,n', '2012-01-01,1/2012-01-02,2/Total,99', [1, 2]],
  ['named subtotals', 'k,j,n', 'N,a,1/N total,,1/S,a,2/S,b,3/S total,,5/Grand total,,6', [1, 2, 3]],
  ['plain subtotals', 'k,j,n', 'N,a,7/N,Total,7/S,a,2/S,b,3/S,Total,5/Total,,12', [7, 2, 3]],
  [
    'totals of sections',
    'k,n',
    'a,1/b,2/c,4/Total income,7/d,5/e,6/Total costs,11',
    [1, 2, 4, 5, 6],
  ],
  [
    'a series of totals',
    'k,y,n',
    'M,2001,1/M,2002,2/F,2001,3/F,2002,5/Total,2001,4/Total,2002,7',
    [1, 2, 3, 5],
  ],
  ['statistics under a total', 'k,n', 'a,10/b,30/Total,40/Average,20/Max,30', [10, 30]],
  [
    'the total, not Total Energies',
    'k,n',
    'Shell,10/BP,20/Total Energies,30/Eni,5/Total,65',
    [10, 20, 30, 5],
  ],
])('leaves out %s, and says so', async (_, header, body, amounts) => {
  expect(await amountsOf(header, body)).toEqual({
    amounts,
    notes: [expect.stringMatching(/^Left out \d+ total row/)],
  });
});

it.each([
  ['a company called Total', 'Shell,10/Total,25/BP,20', [10, 25, 20]],
  ['one of two groups that are equal', 'Shell,10/Total,10', [10, 10]],
  [
    'a supplier whose row once adds up by chance',
    'a,1/b,2/Total,3/c,9/Total,4/d,8/Total,6',
    [1, 2, 3, 9, 4, 8, 6],
  ],
])('keeps %s, and says that it is unsure', async (_, body, amounts) => {
  expect(await amountsOf('k,n', body)).toEqual({
    amounts,
    notes: [expect.stringMatching(/^Kept .*"Total"/)],
  });
});

it('quotes the label of a total, not the number before it', async () => {
  const { notes } = await amountsOf('id,k,n', '1,a,10/2,b,20/7,Total,30');
  expect(notes).toEqual(['Left out 1 total row: row 4 ("Total").']);
});

it('tells the company Total from the total below it', async () => {
  expect((await amountsOf('k,n', 'Shell,10/Total,25/BP,20/Total,55')).amounts).toEqual([
    10, 25, 20,
  ]);
});

it.each([
  ['Shell,10/Total Energies,25/BP,20', [10, 25, 20]],
  ['min,1/max,3/mean,2', [1, 3, 2]],
  ['a,1/b,1/,2', [1, 1, 2]],
  ['Total,5', [5]],
])('keeps %s with no note', async (body, amounts) => {
  expect(await amountsOf('k,n', body)).toEqual({ amounts, notes: [] });
});
