import { z } from 'zod';
import { Refusal } from '../../core/errors';
import { TAVILY } from '../../core/providers';
import type { Network } from '../../core/tool-services';
import { parseReply, SERVICE_LIMITS, type SearchHit, type WebPage } from './replies';

const RESULT_COUNT = 6;

const SPENT = 'The Tavily account has reached its limit. Raise it, or change the search source';
const ACCOUNT_FAULTS: Record<number, string> = {
  401: 'Tavily refused the key. Enter a valid one',
  432: SPENT,
  433: SPENT,
};

const searchSchema = z.object({
  results: z.array(
    z.object({ title: z.string().catch(''), url: z.string(), content: z.string().catch('') }),
  ),
});

const extractSchema = z.object({
  results: z.array(z.object({ title: z.string().catch(''), raw_content: z.string().catch('') })),
  failed_results: z.array(z.object({ error: z.string() })).catch([]),
});

export async function searchTavily(network: Network, query: string): Promise<SearchHit[]> {
  const body = { query, max_results: RESULT_COUNT };
  const { results } = await post(network, '/search', body, searchSchema);
  return results.map(({ title, url, content }) => ({
    title,
    url,
    snippet: content,
    source: 'Tavily',
  }));
}

export async function extractWithTavily(network: Network, url: string): Promise<WebPage> {
  const reply = await post(network, '/extract', { urls: [url] }, extractSchema);
  const [page] = reply.results;
  if (!page?.raw_content) {
    throw new Refusal(
      `Tavily got no text (${reply.failed_results[0]?.error ?? 'no reason given'}).`,
    );
  }
  const notes = ['The browser could not read the site, so Tavily did.'];
  return { title: page.title, url, text: page.raw_content, notes };
}

async function post<Reply>(
  network: Network,
  path: string,
  body: object,
  schema: z.ZodType<Reply>,
): Promise<Reply> {
  const response = await network.request(`${TAVILY}${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    withKey: true,
    ...SERVICE_LIMITS,
  });
  const fault = ACCOUNT_FAULTS[response.status];
  if (fault) throw new Refusal(`${fault} in Settings, under Web (HTTP ${response.status}).`);
  return parseReply(response, schema);
}
