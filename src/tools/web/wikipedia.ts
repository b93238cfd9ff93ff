import { z } from 'zod';
import { Refusal } from '../../core/errors';
import type { Network } from '../../core/tool-services';
import { decodePath } from './address';
import { parseReply, SERVICE_LIMITS, type SearchHit, type WebPage } from './replies';

export const WIKIPEDIA = 'https://en.wikipedia.org';

const RESULT_COUNT = 5;

const errorSchema = z.object({ error: z.object({ info: z.string() }) });

const foundSchema = z.object({
  title: z.string(),
  fullurl: z.string(),
  index: z.number(),
  extract: z.string().default(''),
});

/** With no match there is no `query`. The API's first format gives the pages by id, and its second as a list. */
const searchSchema = z.object({
  query: z
    .object({ pages: z.union([z.array(foundSchema), z.record(z.string(), foundSchema)]) })
    .optional(),
});
const articleSchema = z.object({ parse: z.object({ title: z.string(), text: z.string() }) });

export interface Article {
  origin: string;
  /** Names the page, or one old version of it, to the API. */
  selector: { page: string } | { oldid: string };
}

export async function searchWikipedia(network: Network, query: string): Promise<SearchHit[]> {
  const reply = await callApi(network, WIKIPEDIA, searchSchema, {
    action: 'query',
    generator: 'search',
    gsrsearch: query,
    gsrlimit: String(RESULT_COUNT),
    prop: 'extracts|info',
    exintro: '1',
    explaintext: '1',
    inprop: 'url',
  });
  return Object.values(reply.query?.pages ?? [])
    .sort((left, right) => left.index - right.index)
    .map(({ title, fullurl, extract }) => ({
      title,
      url: fullurl,
      snippet: extract,
      source: 'Wikipedia',
    }));
}

/** Null for any address but an article's, in any language. */
export function articleAt({ host, pathname, searchParams }: URL): Article | null {
  const language = /^(?!www\.)([a-z-]+)\.(?:m\.)?wikipedia\.org$/.exec(host)?.[1];
  const title = /^\/wiki\/(.+)/.exec(pathname)?.[1];
  const page = title ? decodePath(title) : pathname === '/w/index.php' && searchParams.get('title');
  if (!language || !page) return null;
  const oldid = searchParams.get('oldid');
  return { origin: `https://${language}.wikipedia.org`, selector: oldid ? { oldid } : { page } };
}

/** A browser may read Wikipedia's API, but not its pages. */
export async function readArticle(
  network: Network,
  { origin, selector }: Article,
  url: string,
  signal: AbortSignal,
): Promise<WebPage> {
  const { parse } = await callApi(network, origin, articleSchema, {
    action: 'parse',
    prop: 'text',
    redirects: '1',
    disableeditsection: '1',
    disabletoc: '1',
    ...selector,
  });
  const { readHtml } = await import('./html/read-html');
  const { text } = await readHtml(parse.text, url, signal);
  return { title: parse.title, url, text, notes: ['From Wikipedia, under CC BY-SA 4.0.'] };
}

async function callApi<Reply extends object>(
  network: Network,
  origin: string,
  schema: z.ZodType<Reply>,
  parameters: Record<string, string>,
): Promise<Reply> {
  const query = new URLSearchParams({
    ...parameters,
    format: 'json',
    formatversion: '2',
    origin: '*',
  });
  const response = await network.request(`${origin}/w/api.php?${query}`, {
    headers: { 'api-user-agent': 'Atrium' },
    ...SERVICE_LIMITS,
  });
  // The API reports its errors under status 200.
  const reply = parseReply(response, z.union([errorSchema, schema]));
  if ('error' in reply) throw new Refusal(`Wikipedia answered: ${reply.error.info}`);
  return reply;
}
