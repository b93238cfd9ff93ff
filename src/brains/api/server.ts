import { Refusal } from '../../core/errors';
import { type Address, parseAddress } from './address';
import { unreachable } from './failures';
import { explainReport, readResponse } from './reports';

export interface ServerOptions {
  baseUrl: string;
  apiKey: string | null;
  /** The only way that this folder reaches the network. */
  fetch: typeof fetch;
}

export interface Server extends Address {
  apiKey: string | null;
  /** Throws a `Refusal` unless the response is a success. */
  fetch: typeof fetch;
}

export function openServer({ baseUrl, apiKey, fetch }: ServerOptions): Server {
  const endpoint = { ...parseAddress(baseUrl), apiKey: parseKey(apiKey) };
  const send = async (input: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    const headers = new Headers(init?.headers);
    // Firefox and Safari would send the SDK's value, which servers' CORS rules do not allow.
    headers.delete('user-agent');
    const response = await fetch(input, { ...init, headers }).catch((error: unknown) => {
      throw error instanceof TypeError ? unreachable(endpoint) : error;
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
