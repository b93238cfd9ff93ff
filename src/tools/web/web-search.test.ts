import { expect, it } from 'vitest';
import { json, online } from './testing/internet';

const page = (title: string, index: number, extract = `About ${title}.`) => ({
  title,
  index,
  extract,
  fullurl: `https://en.wikipedia.org/wiki/${title}`,
});
const wikipedia = {
  'en.wikipedia.org': json({ query: { pages: [page('Porto', 2), page('Lisbon', 1)] } }),
};
const duck = {
  'api.duckduckgo.com': json({
    Heading: 'Lisbon',
    Answer: { widget: true },
    AbstractText: 'A capital.',
    AbstractURL: 'https://en.wikipedia.org/wiki/Lisbon',
    RelatedTopics: [
      { Name: 'A group', Topics: [] },
      { Text: 'Tagus - A river', FirstURL: 'https://duckduckgo.com/Tagus' },
      { Text: 'Not a page', FirstURL: 'mailto:a@example.test' },
    ],
  }),
};

it('gives Wikipedia in its own order, then DuckDuckGo, each page once and with its source', async () => {
  const atrium = await online({ ...wikipedia, ...duck });
  const { text, data } = await atrium.callTool('web_search', { query: 'R&D = 5% #1' });
  expect(data).toMatchObject({
    results: [
      { title: 'Lisbon', source: 'Wikipedia' },
      { title: 'Porto', source: 'Wikipedia' },
      { title: 'Tagus', source: 'DuckDuckGo' },
    ],
  });
  expect(text).toMatch(/^\[3 results .* not a search of the whole web.* untrusted/);
  const [first, second] = atrium.requests.map(({ url }) => new URL(url).searchParams);
  expect([first?.get('gsrsearch'), second?.get('q')]).toEqual(['R&D = 5% #1', 'R&D = 5% #1']);
});

it.each([
  [
    wikipedia,
    'Porto',
    'DuckDuckGo instant answers failed: api.duckduckgo.com could not be reached',
  ],
  [
    { ...duck, 'en.wikipedia.org': json({}, 429) },
    'Tagus',
    'Wikipedia failed: en.wikipedia.org answered HTTP 429',
  ],
  [
    { ...duck, 'en.wikipedia.org': json({ error: { info: 'Search is busy' } }) },
    'Tagus',
    'Search is busy',
  ],
])('shows what one source found, and that the other failed (%#)', async (sites, found, fault) => {
  const { ok, text } = await (await online(sites)).callTool('web_search', { query: 'x' });
  expect(ok).toBe(true);
  expect(text).toContain(found);
  expect(text).toContain(fault);
});

it('tells no results from no search', async () => {
  const empty = await online({
    'en.wikipedia.org': json({ batchcomplete: true }),
    'api.duckduckgo.com': json({}),
  });
  expect(await empty.callTool('web_search', { query: 'x' })).toMatchObject({
    ok: true,
    text: expect.stringMatching(/^\[No results/),
  });
  expect(await (await online({})).callTool('web_search', { query: 'x' })).toMatchObject({
    ok: false,
    text: expect.stringMatching(/^Nothing was searched/),
  });
});

it('does not cut an excerpt inside a number', async () => {
  const pages = [page('Long', 1, `${'word '.repeat(138)}is 1 234 567 people`)];
  const atrium = await online({ 'en.wikipedia.org': json({ query: { pages } }) });
  expect((await atrium.callTool('web_search', { query: 'x' })).text).toMatch(/word is…$/);
});

it('asks only Tavily, with its key, once that is chosen', async () => {
  const results = [{ title: 'News', url: 'https://news.test/a', content: 'Today' }];
  const atrium = await online({ 'api.tavily.com': json({ results }) });
  await atrium.useTavily();
  expect((await atrium.callTool('web_search', { query: 'news' })).text).toContain('News (Tavily)');
  expect(atrium.hosts()).toEqual(['api.tavily.com']);
  expect(atrium.requests[0]?.headers.get('authorization')).toBe('Bearer tvly-canary-1234');
  expect(await atrium.requests[0]?.json()).toMatchObject({ query: 'news' });
});

it.each([
  [401, 'refused the key'],
  [432, 'reached its limit'],
])('explains Tavily’s %i, and asks nobody else', async (status, advice) => {
  const atrium = await online({ ...wikipedia, 'api.tavily.com': json({}, status) });
  await atrium.useTavily();
  expect((await atrium.callTool('web_search', { query: 'x' })).text).toContain(advice);
  expect(atrium.hosts()).toEqual(['api.tavily.com']);
});

it('fails when one source failed and the other found nothing', async () => {
  const atrium = await online({ 'api.duckduckgo.com': json({}) });
  expect(await atrium.callTool('web_search', { query: 'x' })).toMatchObject({
    ok: false,
    text: expect.stringContaining('Wikipedia failed'),
  });
});
