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
  ['Total,5', [5]],
])('keeps %s with no note', async (body, amounts) => {
  expect(await amountsOf('k,n', body)).toEqual({ amounts, notes: [] });
});

it.each([
  ['an amount due', 'k,n', 'a,800/b,120/c,300/Amount due,1220', [800, 120, 300]],
  ['a total of two exact amounts', 'k,n', 'a,812.45/b,120.10/Yhteensä,932.55', [812.45, 120.1]],
  ['a first row', 'k,n', 'Europe,1220/a,800/b,120/c,300', [800, 120, 300]],
  ['an undated row', 'day,k,n', '2025-01-13,a,10/2025-01-14,b,20/,Toplam,30', [10, 20]],
  ['a sum in two columns', 'k,m,n', 'a,11,20/b,14,35/Toplam,25,55', [20, 35]],
  ['a rounded sum', 'k,n', 'a,100.33/b,210.33/c,45.34/Toplam,356.01', [100.33, 210.33, 45.34]],
  [
    'the end of each block',
    'k,n',
    'a,801/b,120/c,300/X,1221//d,55/e,61/f,9/Y,125',
    [801, 120, 300, 55, 61, 9],
  ],
  ['groups that fill the table', 'k,n', 'a,801/b,120/X,921/d,55/e,61/Y,116', [801, 120, 55, 61]],
  ['groups and their sum', 'k,n', 'a,801/b,120/X,921/d,55/e,61/Y,116/Z,1037', [801, 120, 55, 61]],
  ['a sum after a chance one', 'k,n', 'a,11/b,22/c,33/d,407/Due,473', [11, 22, 33, 407]],
])('leaves out %s by arithmetic alone', async (_, header, body, amounts) => {
  expect(await amountsOf(header, body)).toEqual({
    amounts,
    notes: [expect.stringMatching(/^Left out \d+ total row/)],
  });
});

it.each([
  ['small numbers', [1, 2, 3]],
  ['round numbers', [100, 200, 300, 600]],
  ['a first row', [30, 20, 10]],
  ['multiples of one price', [19.99, 19.99, 19.99, 59.97]],
  ['a doubling series', [125, 125, 250, 500, 1000, 2000, 4000, 8000]],
  ['powers of two', Array.from({ length: 20 }, (_, power) => 2 ** power)],
  ['a halving series', [0.5, 0.25, 0.125, 0.0625, 0.0625]],
  ['Fibonacci numbers', [144, 233, 377, 610, 987, 1597, 2584, 4181, 6765]],
  ['a payment repeated after a refund', [500.25, -500.25, 123.45, 123.45]],
  ['a sum with data after it', [812.45, 120.1, 300, 1232.55, 17]],
])('keeps what may be chance, with a warning: %s', async (_, amounts) => {
  const body = amounts.map((amount, index) => `item ${index},${amount}`).join('/');
  expect(await amountsOf('k,n', body)).toEqual({
    amounts,
    notes: [expect.stringMatching(/^Kept .* perhaps by chance/)],
  });
});

it.each([
  ['a running total', 'k,m,n', 'a,812,812/b,120,932/c,305,1237/d,44,1281', [812, 932, 1237, 1281]],
  ['a small sum among the data', 'k,n', 'a,1/b,2/c,3/d,4/e,5', [1, 2, 3, 4, 5]],
])('keeps %s with no note', async (_, header, body, amounts) => {
  expect(await amountsOf(header, body)).toEqual({ amounts, notes: [] });
});

it.each([
  ['Net', 'Gross'],
  ['Subtotal', 'Amount due'],
  ['Net', 'Total'],
  ['Net', 'Grand total'],
  ['Subtotal', 'Total'],
])('leaves out %s and %s, and keeps the tax between them', async (net, gross) => {
  const body = `a,2,800/b,1,120/c,3,300/${net},,1220/VAT,,244/${gross},,1464`;
  expect(await amountsOf('k,qty,n', body)).toEqual({
    amounts: [800, 120, 300, 244],
    notes: [
      `Left out 2 total rows: row 5 ("${net}"), row 7 ("${gross}").`,
      'Kept what stands between the last totals: row 6 ("VAT"). The sum is 1464 with it and 1220 without.',
    ],
  });
});

it.each([
  ['one line', 'a,849.5/Net,849.5/VAT,169.9/Gross,1019.4', [849.5, 169.9]],
  ['no other column', 'a,800/b,120/c,300/Net,1220/VAT,244/Gross,1464', [800, 120, 300, 244]],
  [
    'subtotals',
    'a,1200.5/b,300/Zwischensumme A,1500.5/c,2000/d,750.25/Zwischensumme B,2750.25/Nettobetrag,4250.75/MwSt,807.64/Gesamtbetrag,5058.39',
    [1200.5, 300, 2000, 750.25, 807.64],
  ],
])('finds the net and gross of an invoice with %s', async (_, body, amounts) => {
  expect((await amountsOf('k,n', body)).amounts).toEqual(amounts);
});

it('leaves out the balances of a statement, and gives their amounts', async () => {
  const body =
    '2025-01-13,Opening balance,1000,/2025-01-14,Total Fitness,960,40/2025-01-15,Fuel,853,107/,Closing balance,853,147';
  expect(await amountsOf('day,payee,balance,debit', body)).toMatchObject({ amounts: [40, 107] });
  expect(await amountsOf('k,n', 'Opening balance,1000/a,-40/b,-107/Closing balance,853')).toEqual({
    amounts: [-40, -107],
    notes: [
      'Left out 2 balance rows: row 2 ("Opening balance") with "1000", row 5 ("Closing balance") with "853".',
    ],
  });
});

it.each([
  ['a maker of shoes', 'Asics,70/New Balance,45/Nike,90', [70, 45, 90]],
  [
    'a table of balances',
    'Opening balance,5/Closing balance,7/Opening balance,9/Closing balance,4',
    [5, 7, 9, 4],
  ],
])('keeps %s', async (_, body, amounts) => {
  expect((await amountsOf('k,n', body)).amounts).toEqual(amounts);
});
