import { expect, test } from 'vitest';
import { datasets, openWorkspace } from './testing/workspace';

test.each([
  [
    'seattle-weather.csv',
    'SELECT year(date), sum(precipitation) FROM t GROUP BY 1 ORDER BY 1',
    [
      [2012, 1226],
      [2013, 828],
      [2014, 1232.8],
      [2015, 1139.2],
    ],
  ],
  [
    'seattle-weather.csv',
    'SELECT weather, round(avg(temp_max), 2) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 1',
    [['sun', 19.86]],
  ],
  [
    'seattle-weather.csv',
    `SELECT monthname(date), sum(precipitation) AS total FROM t GROUP BY 1
     QUALIFY rank() OVER (ORDER BY total DESC) IN (1, 2, 12) ORDER BY 2 DESC`,
    [
      ['November', 642.5],
      ['December', 622.7],
      ['July', 48.2],
    ],
  ],
  [
    'penguins.json',
    'SELECT Species, round(avg("Body Mass (g)"), 2) FROM t GROUP BY 1 ORDER BY 2 DESC',
    [
      ['Gentoo', 5076.02],
      ['Chinstrap', 3733.09],
      ['Adelie', 3700.66],
    ],
  ],
  [
    'airports.csv',
    'SELECT state, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 3',
    [
      ['AK', 263],
      ['TX', 209],
      ['CA', 205],
    ],
  ],
  [
    'birdstrikes.csv',
    'SELECT "Phase of flight", sum("Cost Total $") FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 2',
    [
      ['Climb', 16_809_261],
      ['Approach', 10_617_324],
    ],
  ],
  [
    'stocks.csv',
    'SELECT symbol, round(avg(price), 2) FROM t WHERE year(date) = 2009 GROUP BY 1 ORDER BY 2 DESC',
    [
      ['GOOG', 449.92],
      ['AAPL', 150.39],
      ['IBM', 109.3],
      ['AMZN', 90.73],
      ['MSFT', 22.87],
    ],
  ],
  [
    'disasters.csv',
    "SELECT Entity, sum(Deaths) FROM t WHERE Entity NOT LIKE 'All %' GROUP BY 1 ORDER BY 2 DESC LIMIT 1",
    [['Drought', 11_731_294]],
  ],
])('%s gives the right answer to %s', async (file, sql, expected) => {
  const { query } = await openWorkspace(datasets(file));
  expect((await query(sql, { t: file })).rows).toEqual(expected);
});

test('joins two files', async () => {
  const { query } = await openWorkspace(datasets('flights-airport.csv', 'airports.csv'));
  const { rows } = await query(
    'SELECT state, sum(count) FROM flights JOIN airports ON origin = iata GROUP BY 1 ORDER BY 2 DESC LIMIT 3',
    { flights: 'flights-airport.csv', airports: 'airports.csv' },
  );
  expect(rows).toEqual([
    ['CA', 824_597],
    ['TX', 747_650],
    ['FL', 466_998],
  ]);
});

test('a conversion to JSON keeps every record and the leading zeros', async () => {
  const { query, text } = await openWorkspace(datasets('zipcodes.csv'));
  const result = await query('FROM t', { t: 'zipcodes.csv' }, 'zipcodes.json');
  const records = JSON.parse(await text('zipcodes.json'));
  expect(records).toHaveLength(42_049);
  expect(records[0]).toMatchObject({ zip_code: '00501', latitude: 40.922326 });
  expect(result.rows).toHaveLength(42_049);
  expect(result.text).toMatch(/^42,049 rows; the first 100 are shown\. Saved .* ~\/zipcodes\.json/);
});

test('a profile has the size, the ranges and the commonest values', async () => {
  const { describe } = await openWorkspace(datasets('seattle-weather.csv'));
  const { rowCount, columns, text } = await describe('seattle-weather.csv');
  expect([rowCount, columns.length]).toEqual([1461, 6]);
  expect(columns[0]).toMatchObject({
    type: 'date',
    min: '2012-01-01',
    max: '2015-12-31',
    mean: null,
  });
  expect(columns[1]?.mean).toBeCloseTo(4426 / 1461, 10);
  expect(columns[5]?.values[0]).toEqual({ value: 'rain', count: 641 });
  expect(text).toContain('"weather" VARCHAR: 5 distinct; "rain" ×641');
});

test('a profile counts empty cells apart from values', async () => {
  const { describe } = await openWorkspace(datasets('penguins.json'));
  const { columns } = await describe('penguins.json');
  expect(columns.find(({ name }) => name === 'Body Mass (g)')).toMatchObject({
    empty: 2,
    max: 6300,
  });
  const sex = columns.find(({ name }) => name === 'Sex');
  expect(sex?.values.map(({ value }) => value)).not.toContain(null);
  expect(sex?.values).toHaveLength(sex?.distinct ?? 0);
});

test('a profile lists 300 of many values, and shows a model only a few', async () => {
  const { describe } = await openWorkspace(datasets('airports.csv'));
  const { columns, text } = await describe('airports.csv');
  expect(columns[0]?.distinct).toBe(3376);
  expect(columns[0]?.values).toHaveLength(300);
  expect(text.length).toBeLessThan(1500);
});
