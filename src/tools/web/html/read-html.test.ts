import { expect, it } from 'vitest';
import { readHtml } from './read-html';

const read = (html: string, signal = new AbortController().signal) =>
  readHtml(html, 'https://site.test/docs/a', signal);
const textOf = async (html: string) => (await read(html)).text;

it('gives the content without the site around it', async () => {
  const html = `<title>A &amp; B</title><style>p{}</style><nav>Menu</nav><div>Banner</div>
    <main><h1>Head</h1><script>let a = '<p>'</script>
      <p>See <a href="../b?x=1&amp;y=2">the rest </a>or <a href="mailto:a@site.test">write</a>.<p hidden>No
      <ol start=3><li>One<ul><li>Inner</ul><li>Two</ol>
      <pre>if a:\n  <b>b</b></pre><footer>Note</footer></main><footer>Legal</footer>`;
  expect(await read(html)).toEqual({
    title: 'A & B',
    text: '# Head\n\nSee [the rest](https://site.test/b?x=1&y=2) or write.\n\n3. One\n  - Inner\n4. Two\n\n```\nif a:\n  b\n```\n\nNote',
  });
});

it('keeps the whole of a page whose only article is a teaser', async () => {
  expect(await textOf('<p>The long story itself.</p><article>Teaser</article>')).toBe(
    'The long story itself.\n\nTeaser',
  );
});

it('never runs two numbers together', async () => {
  const html =
    '<p>10<sup>6</sup> 5<sup class=reference>[2]</sup> <del>9</del>7<br>8 <span style="display: none">00</span>1';
  expect(await textOf(html)).toBe('10^(6) 5 ~~9~~7\n8 1');
});

it('keeps each value under its heading when cells span', async () => {
  const html = `<table><caption>Sales</caption><tr><th>Land<th colspan=2>Units<th>Note
    <tr><td rowspan=2>PT<td>1<td>2<br>3<td rowspan=2>a|b<tr><td colspan=2>9<tr><td>ES<td><td>4</table>`;
  expect((await textOf(html)).split('\n')).toEqual([
    'Sales',
    '',
    '| Land | Units | Units | Note |',
    '| --- | --- | --- | --- |',
    '| PT | 1 | 2; 3 | a\\|b |',
    '| PT | 9 |  | a\\|b |',
    '| ES |  | 4 |',
  ]);
});

it('keeps a table of data that is inside a table of layout', async () => {
  const inner = '<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>';
  expect(await textOf(`<table><tr><td>Side</td><td>${inner}</td></tr></table>`)).toBe(
    'Side\n| a | b |\n| --- | --- |\n| 1 | 2 |',
  );
});

it('reads words and entities that straddle its slices', async () => {
  expect(await textOf(`<p>${'R&amp;D  x '.repeat(5000)}`)).toBe('R&D x '.repeat(5000).trim());
});

it('hears Stop in the middle of a long page', async () => {
  const stop = new AbortController();
  const reading = read('<p>word</p>'.repeat(450_000), stop.signal);
  stop.abort(new Error('Stopped'));
  await expect(reading).rejects.toThrow('Stopped');
});

it.each([
  '<div>'.repeat(3000),
  `<table><tr><th colspan=100 rowspan=1000>${'a'.repeat(9000)}${'<tr>'.repeat(999)}`,
])('refuses a page that would take too much work (%#)', (html) =>
  expect(read(html)).rejects.toThrow('too tangled'),
);

it('refuses a huge table, and gives no part of it', async () => {
  await expect(read(`<table>${'<tr><td colspan=100>1'.repeat(501)}`)).rejects.toThrow('too large');
});
