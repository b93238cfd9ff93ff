// What the providers' model lists have in common.

import { z } from 'zod';
import { Refusal } from '../../core/errors';
import type { ModelInfo, Price } from '../../core/providers';
import { apiChoiceSchema } from '../../core/schemas/settings';
import { wrongAddress } from './failures';
import type { Server } from './server';

/** Each page holds up to a thousand models, so a server that goes past this is going round in circles. */
const MAX_PAGES = 20;

/** A size that the settings could not hold, such as 0 for "unknown", counts as not told. */
export const contextSizeSchema = apiChoiceSchema.shape.contextTokens.catch(undefined);

export interface Page {
  models: ModelInfo[];
  /** Names the next page. Absent on the last. */
  cursor?: string | null | undefined;
}

export async function requestJson<Value>(
  server: Server,
  url: string,
  schema: z.ZodType<Value>,
  init: RequestInit & { signal: AbortSignal },
): Promise<Value> {
  const response = await server.fetch(url, init);
  const parsed = z.safeParse(schema, await response.json().catch(() => null));
  init.signal.throwIfAborted();
  if (!parsed.success) throw wrongAddress(server);
  return parsed.data;
}

export async function readPages(
  server: Server,
  readPage: (cursor: string | null) => Promise<Page>,
): Promise<ModelInfo[]> {
  const models: ModelInfo[] = [];
  let cursor: string | null = null;
  for (let count = 0; count < MAX_PAGES; count++) {
    const page = await readPage(cursor);
    models.push(...page.models);
    if (!page.cursor) return models;
    cursor = page.cursor;
  }
  throw new Refusal(`The model list of ${server.host} does not end. Check the address.`);
}

export function modelInfo(id: string, contextTokens?: number, price?: Price): ModelInfo {
  return { id, ...(contextTokens && { contextTokens }), ...(price && { price }) };
}

export function bearerHeaders({ apiKey }: Server): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}
