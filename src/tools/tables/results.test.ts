import { expect, test } from 'vitest';
import { openWorkspace } from './testing/workspace';

const { query, refusal, write, text, describe } = await openWorkspace();

test.each([
  ['9007199254740991::BIGINT', 9007199254740991],
  ['9007199254740993::BIGINT', '9007199254740993'],
  ['-170141183460469231731687303715884105727::HUGEINT', '-170141183460469231731687303715884105727'],
  ['-12.50::DECIMAL(18,2)', -12.5],
  ['12345678901234567890.12::DECIMAL(38,2)', '12345678901234567890.12'],
  ['0.1::FLOAT', 0.1],
  ['1 / 3', 1 / 3],
  ['0.1::DOUBLE + 0.2::DOUBLE', 0.3],
  ["DATE '1899-12-31'", '1899-12-31'],
  ["TIMESTAMP '2024-02-29 13:05:09.25'", '2024-02-29 13:05:09.25'],
  ['to_timestamp(86400)', '1970-01-02 00:00:00'],
  ["TIME '13:05:09'", '13:05:09'],
  ['INTERVAL 26 HOUR + INTERVAL 2 DAY', '2 days 26:00:00'],
  ['[1, 2, NULL]', '[1, 2, NULL]'],
  ["{'a': [true]}", "{'a': [true]}"],
  ['current_date = today() AND year(current_date) > 2020', true],
  ['NULL', null],
])('%s comes back as plain JSON', async (expression, expected) => {
  expect((await query(`SELECT ${expression}`)).rows).toEqual([[expected]]);
});

test('a division by zero is left empty, and the result says so', async () => {
  const { rows, notes } = await query('SELECT n / 0 AS share FROM range(2) AS r(n)');
  expect(rows).toEqual([[null], [null]]);
  expect(notes).toEqual([expect.stringContaining('"share" is left empty in 2 rows')]);
});

test('repeated column names each keep their value', async () => {
  expect(await query('SELECT 1 AS a, 2 AS a, 3 AS "A"')).toMatchObject({
    columns: ['a', 'a', 'A'],
    rows: [[1, 2, 3]],
  });
});

test('every type, and an empty cell of each, survives loading', async () => {
  await write(
    'types.csv',
    'id,name,whole,part,flag,day,moment\n1,Zoë 🙂,-9007199254740991,0.30000000000000004,true,1969-07-20,1969-07-20 20:17:40\n2,,,,,,\n3,東京,0,1.5,false,2024-02-29,2024-02-29 00:00:01\n',
  );
  expect((await query('FROM t', { t: 'types.csv' })).rows).toEqual([
    [
      1,
      'Zoë 🙂',
      -9007199254740991,
      0.30000000000000004,
      true,
      '1969-07-20',
      '1969-07-20 20:17:40',
    ],
    [2, null, null, null, null, null, null],
    [3, '東京', 0, 1.5, false, '2024-02-29', '2024-02-29 00:00:01'],
  ]);
});

test('a table with only a header can be described and queried', async () => {
  await write('bare.csv', 'a,b\n');
  expect((await describe('bare.csv')).rowCount).toBe(0);
  expect(await query('FROM t', { t: 'bare.csv' })).toMatchObject({ columns: ['a', 'b'], rows: [] });
});

test('a cut result says so, and its saved file is whole and in order', async () => {
  const result = await query('SELECT n FROM range(100005) AS r(n) ORDER BY n DESC', {}, 'all.csv');
  expect([result.rows.length, result.totalRows]).toEqual([100_000, 100_005]);
  const lines = (await text('all.csv')).trim().split('\n');
  expect([lines.length, lines[1], lines.at(-1)]).toEqual([100_006, '100004', '0']);
});

test('a runaway result is refused', async () => {
  const sql = 'FROM range(1000000000000)';
  expect(await refusal('query_table', { sql, tables: {} })).toContain('more than 5,000,000 rows');
});

test.each(['csv', 'tsv', 'json', 'XLSX'])(
  'a result saved as %s reads back the same',
  async (format) => {
    const sql = "SELECT '00501' AS zip, 1.234 AS amount, DATE '2024-01-02' AS day, 7 AS n";
    const saved = await query(sql, {}, `out/result.${format}`);
    expect(saved.saved).toBe(`/home/out/result.${format}`);
    expect((await query('FROM t', { t: `out/result.${format}` })).rows).toEqual(saved.rows);
  },
);

test('an unknown format is refused with the known ones', async () => {
  const args = { sql: 'SELECT 1', tables: {}, save_as: 'a.pdf' };
  expect(await refusal('query_table', args)).toContain('.csv, .tsv, .json, .xlsx, .md');
});
