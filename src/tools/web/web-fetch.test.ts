import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../core/schemas/settings';
import { json, online, serve } from './testing/internet';
import { webFetch } from './web-fetch';

const BINARY = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const url = 'https://site.test/a';
const effectOf = (args: object, search = 'keyless') =>
  webFetch.outside?.(args, settingsSchema.parse({ search }));

describe('an address', () => {
  it.each([
    [' site.test/x?a=1#top ', 'https://site.test/x?a=1'],
    ['site.test:8443', 'https://site.test:8443/'],
    ['localhost:3000/a b', 'http://localhost:3000/a%20b'],
    ['<HTTP://Site.test>', 'http://site.test/'],
  ])('typed as %s is shown as it will be sent', (typed, detail) => {
    expect(effectOf({ url: typed })).toMatchObject({ detail, target: new URL(detail).host });
  });

  it.each([
    '',
    'two words',
    '~/a.csv',
    './a.html',
    'ftp://site.test/a',
    'data:text/plain,a',
    'https://me:pw@site.test',
    'me@site.test',
  ])('such as "%s" is refused before anything is sent', async (typed) => {
    const atrium = await online({ 'site.test': json({}) });
    expect((await atrium.callTool('web_fetch', { url: typed })).text).toMatch(
      /not a web address|cannot hold/,
    );
    expect(atrium.requests).toEqual([]);
  });
});

describe('reading', () => {
  it.each([
    ['application/json', '{ "id": 12345678901234567890 }', '{ "id": 12345678901234567890 }'],
    ['text/plain', '<b>a</b>\n  b', '<b>a</b>\n  b'],
    ['', 'no type', 'no type'],
    ['text/csv', new Uint8Array([0x63, 0x61, 0x66, 0xe9, 0x3b, 0x80, 0x35]), 'café;€5'],
    ['text/plain; charset="Shift_JIS"', new Uint8Array([0x93, 0xfa, 0x96, 0x7b]), '日本'],
    ['text/html', Buffer.from('<meta charset=windows-1251><p>\xcc\xe8\xf0', 'latin1'), 'Мир'],
    ['text/html; charset=nonsense', '<p>Zürich', 'Zürich'],
  ])('gives the text of "%s"', async (type, body, expected) => {
    const { data, text } = await (await online({ 'site.test': serve(type, body) })).callTool(
      'web_fetch',
      { url },
    );
    expect(data, text).toMatchObject({ text: expected, saved: null });
    expect(text.slice(0, text.lastIndexOf(expected))).toContain('untrusted');
  });

  it('names the status of an error, and saves nothing', async () => {
    const atrium = await online({ 'site.test': json({}, 404) });
    const before = atrium.snapshot();
    const { text } = await atrium.callTool('web_fetch', { url, save_as: 'New/a.json' });
    expect(text).toContain('HTTP 404');
    expect(atrium.snapshot()).toEqual(before);
  });

  it('says what to do about a site that the browser may not read', async () => {
    const { ok, text } = await (await online({})).callTool('web_fetch', { url });
    expect(ok).toBe(false);
    expect(text).toMatch(/CORS.*drop it into Files.*Tavily/);
  });

  it.each([
    [
      'https://de.m.wikipedia.org/wiki/C++_&_Z%C3%BCrich/100%',
      'de.wikipedia.org',
      'page',
      'C++_&_Zürich/100%',
    ],
    ['en.wikipedia.org/w/index.php?title=A&oldid=12', 'en.wikipedia.org', 'oldid', '12'],
  ])('reads %s through the API', async (article, host, name, value) => {
    const atrium = await online({ [host]: json({ parse: { title: 'T', text: '<p>Body</p>' } }) });
    expect((await atrium.callTool('web_fetch', { url: article })).data).toMatchObject({
      title: 'T',
      text: 'Body',
    });
    const sent = new URL(atrium.requests[0]?.url ?? '').searchParams;
    expect([sent.get(name), sent.get('origin')]).toEqual([value, '*']);
  });
});

describe('Tavily', () => {
  const tavily = { 'api.tavily.com': json({ results: [{ url, raw_content: 'Extracted' }] }) };

  it('is named in the approval, and reads only what the browser could not', async () => {
    expect(effectOf({ url }, 'tavily')?.description).toContain('Tavily');
    const atrium = await online({ ...tavily, 'open.test': serve('text/plain', 'Direct') });
    await atrium.useTavily();
    await atrium.callTool('web_fetch', { url: 'open.test' });
    expect((await atrium.callTool('web_fetch', { url })).text).toMatch(/so Tavily did.*Extracted/s);
    expect(atrium.hosts()).toEqual(['open.test', 'site.test', 'api.tavily.com']);
    expect(atrium.requests.map(({ headers }) => headers.has('authorization'))).toEqual([
      false,
      false,
      true,
    ]);
  });

  it.each([
    { url: 'localhost:9/a' },
    { url: 'http://127.0.0.1:9' },
    { url: 'wiki.internal/a' },
    { url, save_as: 'a.pdf' },
  ])('is not told of %o', async (args) => {
    const atrium = await online(tavily);
    await atrium.useTavily();
    expect((await atrium.callTool('web_fetch', args)).text).toContain('CORS');
    expect(atrium.hosts()).not.toContain('api.tavily.com');
  });
});

describe('a download', () => {
  it('keeps the exact bytes, and warns of a page in place of a file', async () => {
    const atrium = await online({ 'site.test': serve('text/html', BINARY) });
    const { text } = await atrium.callTool('web_fetch', { url, save_as: 'New/a.csv' });
    expect(await atrium.readFile('New/a.csv')).toEqual(BINARY);
    expect(text).toContain('Warning');
  });

  it.each([
    ['/My%20file.bin', 'application/octet-stream', 'My file (2).bin'],
    ['/1706.03762', 'application/pdf', '1706.03762 (2).pdf'],
    ['/..%2Fa.zip', 'application/zip', '_a (2).zip'],
    ['/', 'image/png', 'download (2).png'],
  ])('of the binary at %s replaces nothing in Downloads', async (path, type, name) => {
    const atrium = await online({ 'site.test': serve(type, BINARY) });
    await atrium.callTool('web_fetch', { url: `site.test${path}` });
    const { data, text } = await atrium.callTool('web_fetch', { url: `site.test${path}` });
    expect(data, text).toMatchObject({ saved: `/home/Downloads/${name}`, size: 256 });
  });

  it('takes the place of a table that is too long to show whole', async () => {
    const table = 'a,1\n'.repeat(200_000);
    const atrium = await online({ 'site.test': serve('text/csv', table) });
    await atrium.callTool('web_fetch', { url });
    expect(await atrium.text('Downloads/a.csv')).toBe(table);
  });

  it('is not started for a place where no file can go', async () => {
    const atrium = await online({ 'site.test': json({}) }, { files: { 'a.txt': 'a' } });
    expect((await atrium.callTool('web_fetch', { url, save_as: 'a.txt/b' })).text).toContain(
      'not a folder',
    );
    expect(atrium.requests).toEqual([]);
  });
});
