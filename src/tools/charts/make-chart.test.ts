import { expect, test } from 'vitest';
import { datasets, openWorkspace } from '../tables/testing/workspace';

const workspace = await openWorkspace(datasets('seattle-weather.csv', 'stocks.csv'));
const base = { table: 't.csv', kind: 'bar', x: 'x', y: 'y', title: 'Title', save_as: 'chart.svg' };

async function draw(csv: string | null, args: object = {}) {
  if (csv !== null) await workspace.write('t.csv', csv);
  const { text } = await workspace.succeed('make_chart', { ...base, ...args });
  const svg = await workspace.text('chart.svg');
  const texts = [...svg.matchAll(/<text(?![^>]*opacity="0")[^>]*>([^<]+)</g)].map(
    (match) => match[1],
  );
  return { svg, texts, text };
}

/** The top of each upright bar. */
function barsOf(svg: string) {
  const group = svg.slice(svg.indexOf('role-mark layer_0_marks'), svg.indexOf('layer_1_marks'));
  return [...group.matchAll(/d="M[^,]+,([^L]+)L/g)].map((match) => Number(match[1]));
}

const rowsOf = (count: number, row: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => row(index)).join('\n');

test('a saved result becomes bars with plain years, exact labels and a named source', async () => {
  const sql = 'SELECT year(date) AS x, sum(precipitation) AS y FROM t GROUP BY 1 ORDER BY 1';
  await workspace.query(sql, { t: 'seattle-weather.csv' }, 't.csv');
  const { svg, texts } = await draw(null);
  expect(texts).toEqual(expect.arrayContaining(['2012', '2015', '1,226.0', '828.0', 'Title']));
  expect(svg).toContain(`Source: ~/t.csv (SHA-256 ${workspace.snapshot()['/home/t.csv']})`);
  expect(svg).not.toMatch(/href|<script|url\(/);
  const [first = 0, second = 0] = barsOf(svg).map((top) => 300 - top);
  expect(first / second).toBeCloseTo(1226 / 828, 3);
});

test.each(['bar', 'line', 'area', 'pie'])(
  'the %s chart keeps the order of the rows',
  async (kind) => {
    const { texts } = await draw('x,y\nJan,5\nFeb,9\nMar,1\nApr,3\n', { kind });
    expect(texts.flatMap((text) => text?.match(/^(Jan|Feb|Mar|Apr)/)?.[0] ?? [])).toEqual([
      'Jan',
      'Feb',
      'Mar',
      'Apr',
    ]);
  },
);

test('years on a line have no separator and no halves', async () => {
  const { texts } = await draw('x,y\n2012,1\n2013,2\n', { kind: 'line' });
  expect(texts.filter((text) => /^2.?0\d\d/.test(text ?? ''))).toEqual(['2012', '2013']);
});

test('dates are labelled with their own day', async () => {
  const { texts } = await draw('x,y\n2024-03-01,1\n2024-03-09,2\n', { kind: 'line' });
  expect(texts).toEqual(expect.arrayContaining(['Mar 1, 2024', 'Mar 9, 2024']));
});

test('a month that the first series lacks keeps its place', async () => {
  const csv = 'x,y,s\nFeb,1,a\nApr,2,a\nJan,1,b\nFeb,2,b\nMar,3,b\nApr,4,b\nMay,5,b\n';
  const { texts } = await draw(csv, { kind: 'line', series: 's' });
  expect(texts.slice(0, 5)).toEqual(['Jan', 'Feb', 'Mar', 'Apr', 'May']);
});

test('a long run of dated bars stands on a time axis, where a gap shows', async () => {
  const day = (index: number) => `2024-01-${String(index + (index > 0 ? 3 : 1)).padStart(2, '0')}`;
  const { svg } = await draw(`x,y\n${rowsOf(26, (index) => `${day(index)},1`)}`);
  const [a = 0, b = 0, c = 0] = [...svg.matchAll(/d="M([\d.]+),0h[\d.]+v300/g)]
    .map((match) => Number(match[1]))
    .filter(Boolean);
  expect((b - a) / (c - b)).toBeCloseTo(3);
});

test('series get a legend', async () => {
  const args = { table: 'stocks.csv', kind: 'line', x: 'date', y: 'price', series: 'symbol' };
  expect((await draw(null, args)).texts).toEqual(expect.arrayContaining(['AAPL', 'MSFT', '2004']));
});

test('long names make the bars horizontal, and stay whole', async () => {
  const name = (index: number) => `Department of things number ${index}`;
  const { svg, texts } = await draw(`x,y\n${rowsOf(8, (index) => `${name(index)},${index - 2}`)}`);
  expect(texts).toEqual(expect.arrayContaining([name(0), name(7), '−2']));
  expect(svg).toMatch(new RegExp(`text-anchor="end"[^>]*>${name(0)}`));
});

test('a small value beside large ones does not read as zero', async () => {
  expect((await draw('x,y\na,250000\nb,0.04\n')).texts).toEqual(
    expect.arrayContaining(['250,000', '0.04']),
  );
});

test.each(['bar', 'line', 'pie'])('odd names and markup stay text in a %s chart', async (kind) => {
  const csv = `a.b[0],"it's ""y"" \\"\n<script>x</script>,1\n__proto__,2\nconstructor,3\n`;
  const args = { kind, x: 'a.b[0]', y: `it's "y" \\`, title: '</title> & \u0001$&' };
  const { svg } = await draw(csv, args);
  expect(svg).toContain('<title>&lt;/title&gt; &amp; $&amp;</title>');
  for (const label of ['&lt;script&gt;x', '__proto__', 'constructor', 'a.b[0]'])
    expect(svg).toContain(label);
  expect(svg).not.toContain('<script');
  expect(svg).not.toContain('\u0001');
});

test('rows left out are stated in the result and in the picture', async () => {
  const { text, texts } = await draw('x,y\na,1\nb,\nc,3\n');
  expect(text).toContain('Left out 1 row with an empty "y".');
  expect(texts).toContain('Left out 1 row with an empty "y".');
});

test('a scatter chart takes repeated x values', async () => {
  expect((await draw('x,y\n1,1\n1,2\n', { kind: 'scatter' })).text).toContain('2 values');
});

test.each([
  ['an unknown column', 'x,y\na,1\n', { y: 'z' }, 'no column "z". Its columns are "x" (text), "y"'],
  ['text as y', 'x,y\na,1\n', { y: 'x' }, 'The columns of numbers are "y"'],
  [
    'text as the x of a scatter',
    'x,y\na,1\n',
    { kind: 'scatter' },
    'x must be a column of numbers',
  ],
  ['a repeated x', 'x,y\na,1\na,2\n', {}, 'More than one row has "a"'],
  [
    'a repeat in a series',
    'x,y,s\na,1,p\na,2,q\na,3,q\n',
    { kind: 'line', series: 's' },
    'for "q"',
  ],
  ['a negative slice', 'x,y\na,1\nb,-1\n', { kind: 'pie' }, 'negative values'],
  ['many slices', `x,y\n${rowsOf(11, (index) => `c${index},1`)}`, { kind: 'pie' }, 'at most 10'],
  ['many categories', `x,y\n${rowsOf(61, (index) => `c${index},1`)}`, {}, 'at most 60'],
  ['many series', `x,y,s\n${rowsOf(11, (index) => `a,1,s${index}`)}`, { series: 's' }, '11 series'],
  ['no rows', 'x,y\n', {}, 'no rows'],
  ['another format', 'x,y\na,1\n', { save_as: 'refused.png' }, 'End save_as in .svg'],
])('refuses %s, and writes nothing', async (_, csv, args, advice) => {
  await workspace.write('t.csv', csv);
  const before = workspace.snapshot();
  expect(
    await workspace.refusal('make_chart', { ...base, save_as: 'refused.svg', ...args }),
  ).toContain(advice);
  expect(workspace.snapshot()).toEqual(before);
});
