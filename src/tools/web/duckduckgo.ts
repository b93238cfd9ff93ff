import { z } from 'zod';
import type { Network } from '../../core/tool-services';
import { parseReply, SERVICE_LIMITS, type SearchHit } from './replies';

export const DUCKDUCKGO = 'https://api.duckduckgo.com';

/** They are loosely related, and must not crowd out Wikipedia's articles. */
const MAX_TOPICS = 3;

/** A field can be absent, or hold a widget's data in place of text. */
const text = z.string().catch('');

const answerSchema = z.object({
  Heading: text,
  Answer: text,
  AbstractText: text,
  AbstractURL: text,
  AbstractSource: text,
  Definition: text,
  DefinitionURL: text,
  DefinitionSource: text,
  RelatedTopics: z.array(z.object({ Text: text, FirstURL: text })).catch([]),
});

/** Instant answers only: the service gives no list of web results, and nothing for most queries. */
export async function askDuckDuckGo(network: Network, query: string): Promise<SearchHit[]> {
  const parameters = new URLSearchParams({
    q: query,
    format: 'json',
    no_html: '1',
    // A query such as "!w cats" would otherwise be sent on to another site.
    no_redirect: '1',
    t: 'atrium',
  });
  const response = await network.request(`${DUCKDUCKGO}/?${parameters}`, SERVICE_LIMITS);
  const reply = parseReply(response, answerSchema);
  const hit = (snippet: string, url: string, from = '', title = reply.Heading): SearchHit => ({
    title: title || query,
    url,
    snippet,
    source: from ? `${from}, through DuckDuckGo` : 'DuckDuckGo',
  });
  const topics = reply.RelatedTopics.filter(({ Text }) => Text).slice(0, MAX_TOPICS);
  return [
    hit(reply.Answer, `https://duckduckgo.com/?${new URLSearchParams({ q: query })}`),
    hit(reply.AbstractText, reply.AbstractURL, reply.AbstractSource),
    hit(reply.Definition, reply.DefinitionURL, reply.DefinitionSource),
    ...topics.map(({ Text, FirstURL }) => hit(Text, FirstURL, '', Text.split(' - ')[0])),
  ].filter(({ snippet }) => snippet !== '');
}
