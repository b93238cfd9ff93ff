import { describe, expect, it } from 'vitest';
import { namesOf, readText } from '../testing/tables';

const TABLE = 'city,day,rain\nOslo,2012-01-31,1.5\nBern,2012-02-01,2\n';
const ROWS = [
  ['Oslo', '2012-01-31', 1.5],
  ['Bern', '2012-02-01', 2],
];

describe('rows that are not data', () => {
  it.each([
    [`Rainfall\n\n${TABLE}`, /row 1 \("Rainfall"\)/],
    [`Rainfall, by city\n${TABLE}`, /row 1/],
    [`,Rainfall,\n${TABLE}`, /row 1/],
    [`Rainfall,,\nStation:,12,\nFrom:,2012-01-01,\n,,\n${TABLE}`, /3 rows above/],
    [`# made by a logger\n# version 2\n${TABLE}`, /2 rows above/],
    [`Where,When and how much,\n${TABLE}`, /row 1/],
    [TABLE.replace('\n', '\n,,mm\n'), /units: "mm"/],
    [TABLE.replace('Bern', 'city,day,rain\nBern'), /repeat of the header: row 3/],
    [`${TABLE}\nProvisional\n`, /row 5 \("Provisional"\)/],
    [`${TABLE}Source: a survey,,\n* estimated,,\n`, /2 rows of remarks/],
    [`${TABLE}\nSource: a survey, 2015, page 3, table 1\n`, /row 5/],
    [`${TABLE}\nStations\nname,height,age\nA,100,3\n`, /3 rows of another table/],
  ])('leaves them out of %j, and names them', async (text, note) => {
    const table = await readText(text);
    expect([namesOf(table), table.rows]).toEqual([['city', 'day', 'rain'], ROWS]);
    expect(table.notes).toEqual([expect.stringMatching(note)]);
  });

  it.each([
    'name,amount\nAnn,1\nCreated,\n',
    'name,amount\nAnn,\nBo,2\n',
    'name,city\nAnn,\nBo,Oslo\n',
    'name,city,job\nAnn,,\nBo,Oslo,cook\n',
    'name,a,b\nAnn,n/a,n/a\nBo,1,2\n',
    'name,a,b\nAnn,TBD,late\nBo,1,2\n',
    ',name\nx,Ann\ny,Bo\n',
    ',a,b\n0,x,y\n1,z,w\n',
  ])('keeps both data rows of %j', async (text) => {
    expect((await readText(text)).rows).toHaveLength(2);
  });

  it('finds a narrow table under a title and facts', async () => {
    expect((await readText('Costs\n\namount\n1\n2')).rows).toEqual([[1], [2]]);
    expect((await readText('Account:,7\n\nitem,cost\ntea,1\nbus,2')).rows).toEqual([
      ['tea', 1],
      ['bus', 2],
    ]);
  });
});

describe('column names', () => {
  it.each([
    ['region,2011,2012\nN,5,6\nS,7,8', ['region', '2011', '2012']],
    ['Sales\n\nregion,2011,2012\nN,5,6\nS,7,8', ['region', '2011', '2012']],
    ['region,1,2,3\nN,5,6,1\nS,7,8,1', ['region', '1', '2', '3']],
    ['region,2012-01-31\nN,5\nS,7', ['region', '2012-01-31']],
    ['a,A,,a_2\nx,1,2,3\ny,4,5,6', ['a', 'A_3', 'column_3', 'a_2']],
    ['"unit\nprice",b\n1,2\n3,4', ['unit price', 'b']],
    [
      'Region,Sales,,Costs,\n,Q1,Q2,Q1,Q2\nN,1,2,3,4\nS,5,6,7,8',
      ['Region', 'Sales Q1', 'Sales Q2', 'Costs Q1', 'Costs Q2'],
    ],
    [
      ',2011,,2012,\nRegion,in,out,in,out\nN,1,2,3,4\nS,5,6,7,8',
      ['Region', '2011 in', '2011 out', '2012 in', '2012 out'],
    ],
    ['Region,Sales,\n,2011,2012\nN,1,2\nS,5,6', ['Region', 'Sales 2011', 'Sales 2012']],
  ])('reads those of %j', async (text, names) => {
    const table = await readText(text);
    expect([namesOf(table), table.rows.length]).toEqual([names, 2]);
  });

  it.each(['Ann,1985\nBo,1990', '1,2\n3,4', '1,5;2,5\n3,5;4,5', '2012-01-31,x\n2012-02-01,y'])(
    'keeps the first row of %j, which has no header',
    async (text) => {
      const table = await readText(text);
      expect([namesOf(table), table.rows.length]).toEqual([['column_1', 'column_2'], 2]);
      expect(table.notes[0]).toMatch(/no header/);
    },
  );
});
