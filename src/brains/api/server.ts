import { Refusal } from '../../core/errors';
import type { ProviderId } from '../../core/providers';
import { type Address, parseAddress } from './address';
import { explainUnreachable, type Probe } from './reach';
import { explainReport, readResponse } from './reports';

export interface ServerOptions {
  /** By default an OpenAI-compatible server. */
  provider?: ProviderId;
  baseUrl: string;
  apiKey: string | null;
  /** These two are the only ways that this folder reaches the network. */
  fetch: typeof fetch;
  probe?: Probe;
}

export interface Server extends Address {
  apiKey: string | null;
  /** Throws a `Refusal` unless the response is a success. */
  fetch: typeof fetch;
}

export function openServer(options: ServerOptions): Server {
  const { provider = 'openai-compatible', baseUrl, apiKey, fetch, probe } = options;
  const endpoint = { ...parseAddress(baseUrl, provider), apiKey: parseKey(apiKey) };
  const send = async (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    const headers = new Headers(init?.headers);
    // Firefox and Safari would send the SDK's value, which servers' CORS rules do not allow.
    headers.delete('user-agent');
    const response = await fetch(input, { ...init, headers }).catch(async (error: unknown) => {
      throw error instanceof TypeError ? await explainUnreachable(endpoint, probe) : error;
    });
    if (response.ok) return response;
    throw explainReport(endpoint, await readResponse(response));
  };
  return { ...endpoint, fetch: send };
}

function parseKey(typed: string | null): string | null {
  const key = (typed ?? '').trim().replace(/^Bearer\s+/i, '');
  if (/^[ -~]*$/.test(key)) return key || null;
  throw new Refusal('The API key holds a character that no key has. Copy it again into Settings.');
}
