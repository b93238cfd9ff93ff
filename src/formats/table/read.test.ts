import { describe, expect, it } from 'vitest';
import { Refusal } from '../../core/errors';
import { dataset, namesOf, readText } from '../testing/tables';
import { MAX_COLUMNS } from './grid';
import { readTable } from './read';

const read = (name: string) => readTable(dataset(name), { name });

describe('public data sets', () => {
  it.each([
    ['seattle-weather.csv', 1461, ['2012-01-01', 0, 12.8, 5, 4.7, 'drizzle']],
    ['penguins.json', 344, ['Adelie', 'Torgersen', 39.1, 18.7, 181, 3750, 'MALE']],
    [
      'airports.csv',
      3376,
      ['00M', 'Thigpen', 'Bay Springs', 'MS', 'USA', 31.95376472, -89.23450472],
    ],
    ['stocks.csv', 560, ['MSFT', '2000-01-01', 39.81]],
    ['zipcodes.csv', 42_049, ['00501', 40.922326, -72.637078, 'Holtsville', 'NY', 'Suffolk']],
  ])('reads %s whole, with no notes', async (name, count, first) => {
    const { rows, notes } = await read(name);
    expect([rows.length, rows[0], notes]).toEqual([count, first, []]);
  });

  it('keeps "None" as a kind of damage in birdstrikes.csv', async () => {
    const { rows, notes } = await read('birdstrikes.csv');
    const climbs = rows.filter((row) => row[6] === 'Climb');
    expect(climbs.reduce((sum, row) => sum + Number(row[12]), 0)).toBe(16_809_261);
    expect([rows[0]?.[2], notes]).toEqual(['None', []]);
  });

  it('leaves "All natural disasters" out of disasters.csv, and says so', async () => {
    const { rows, notes } = await read('disasters.csv');
    expect(rows.reduce((sum, row) => sum + Number(row[2]), 0)).toBe(32_607_144);
    expect(notes).toEqual([expect.stringMatching(/117 total rows.*All natural disasters/)]);
  });
});

describe('delimited text', () => {
  it.each([
    ['commas', 'city,rain\n"Oslo, N",1.5\nBern,2\n'],
    ['semicolons and decimal commas', 'city;rain\nOslo, N;1,5\nBern;2\n'],
    ['tabs', 'city\train\nOslo, N\t1.5\nBern\t2'],
    ['bars', 'city|rain\nOslo, N|1.5\nBern|2'],
    ['a sep= line', 'sep=^\r\ncity^rain\r\nOslo, N^1.5\r\nBern^2'],
    ['mixed line endings', 'city,rain\r\n"Oslo, N",1.5\rBern,2\n'],
    ['spaces before quotes', '"city", "rain"\n"Oslo, N", 1.5\n"Bern", 2'],
    ['padded names', ' city , rain\u00a0\n"Oslo, N", 1.5\nBern,2'],
    ['blank rows and columns', '\n,city,,rain,\n,,,,\n,"Oslo, N",,1.5,\n\n,Bern,,2,\n\n'],
  ])('reads %s like the clean file', async (_, text) => {
    expect(await readText(text, 'Rain.CSV')).toEqual({
      columns: [
        { name: 'city', type: 'text' },
        { name: 'rain', type: 'number' },
      ],
      rows: [
        ['Oslo, N', 1.5],
        ['Bern', 2],
      ],
      notes: [],
      sheet: null,
      sheets: [],
    });
  });

  it.each([
    ['amount\n1,5\n2,25\n', [[1.5], [2.25]]],
    ['day\nJan 31, 2012\nFeb 1, 2012', [['2012-01-31'], ['2012-02-01']]],
    ['remark\nfine\nlate, but fine\nfine', [['fine'], ['late, but fine'], ['fine']]],
  ])('does not split the single column of %j', async (text, rows) => {
    expect((await readText(text)).rows).toEqual(rows);
  });

  it('fills a short row, and names it', async () => {
    const { rows, notes } = await readText('a,b,c\nx,1,2\ny,3\nz,4,5');
    expect(rows[1]).toEqual(['y', 3, null]);
    expect(notes).toEqual([expect.stringMatching(/too few values.*row 3/)]);
  });
});

describe('JSON', () => {
  it.each([
    ['records', '[{"a":"x","b":1},{"b":2,"a":"y"}]'],
    ['lines', '{"a":"x","b":1}\n{"a":"y","b":2}\n'],
    ['a wrapper', '{"ok":true,"result":{"items":[{"a":"x","b":1},{"a":"y","b":2}]}}'],
    ['lists', '[["a","b"],["x",1],["y",2]]'],
    ['columns and rows', '{"columns":["a","b"],"index":[0,1],"data":[["x",1],["y",2]]}'],
    ['a list for each column', '{"a":["x","y"],"b":[1,2]}'],
    ['an index for each column', '{"a":{"0":"x","1":"y"},"b":{"0":1,"1":2}}'],
  ])('reads %s', async (_, text) => {
    const table = await readText(text, 'a.json');
    expect([namesOf(table), table.rows]).toEqual([
      ['a', 'b'],
      [
        ['x', 1],
        ['y', 2],
      ],
    ]);
  });

  it('keeps long ids, the order of year keys and nested values', async () => {
    const table = await readText(
      '[{"id":9007199254740993,"2012":1,"at":{"x":2},"tags":["a"],"__proto__":3}]',
      'a.json',
    );
    expect(namesOf(table)).toEqual(['id', '2012', 'at.x', 'tags', '__proto__']);
    expect(table.rows).toEqual([['9007199254740993', 1, 2, '["a"]', 3]]);
  });

  it('reads records by key', async () => {
    const { rows } = await readText('{"ann":{"age":30},"bo":{"age":NaN}}', 'a.json');
    expect(rows).toEqual([
      ['ann', 30],
      ['bo', null],
    ]);
  });
});

describe('refusals', () => {
  it.each([
    ['a.csv', '', /a\.csv.*empty/],
    ['a.csv', ',,\n,,\n', /empty/],
    ['a.csv', 'a,b\nx,1\n"y,2\nz,3\n', /line 3 is not closed/],
    ['a.csv', 'a,b\n"x,1\n"y",2\n', /line 2 is not closed/],
    ['a.csv', 'item,cost\ntea,5\nrent,1,200\nbus,3\n', /more values in row 3/],
    ['a.csv', 'a,b\nx,y\nz,w\np,q,r,s\n', /more values in row 4/],
    ['a.csv', '<!DOCTYPE html><html>Sign in</html>', /web page/],
    ['a.json', '[{"a":1},', /not valid JSON/],
    ['a.json', '{"a":1}\n{"a":\n', /Line 2/],
    ['a.json', '42', /single value/],
    ['a.pdf', 'a,b', /must end in \.csv/],
  ])('names the cause for %s holding %j', async (name, text, cause) => {
    const reading = readText(text, name);
    await expect(reading).rejects.toThrow(cause);
    await expect(reading).rejects.toBeInstanceOf(Refusal);
  });

  it('refuses an image named as a table', async () => {
    await expect(readTable(dataset('7zip.png'), { name: 'a.csv' })).rejects.toThrow(/neither text/);
  });

  it('refuses too many columns, and a small file that would fill too many cells', async () => {
    await expect(readText('a,'.repeat(MAX_COLUMNS + 1))).rejects.toThrow(/16,384 columns/);
    const records = Array.from({ length: 6000 }, (_, index) => ({ [`k${index}`]: 1 }));
    await expect(readText(JSON.stringify(records), 'a.json')).rejects.toThrow(/25,000,000 cells/);
  });
});

it.each([
  ['a.csv', 'first name,n\nann,1\nbob,5\n'.replace(' ', '\0')],
  ['a.json', '[{"first\\u0000name":"ann","n":1}]'],
  ['a.json', '{"columns":["first\\u0000name","n"],"rows":[["ann",1]]}'],
])('never gives a column name with a null character: %s', async (name, text) => {
  const outcome = await readText(text, name).then(
    ({ columns }) => columns.map((column) => column.name).join(),
    (error) => error.message,
  );
  expect(outcome).toMatch(/^first ?name,n$|neither text nor a workbook/);
});
