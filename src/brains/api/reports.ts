// Turns a server's own report of an error into a failure that names the cause and the fix.

import { APICallError } from '@ai-sdk/provider';
import { Refusal } from '../../core/errors';
import type { Address } from './address';
import {
  addressAdvice,
  overflow,
  PassingFailure,
  ReasoningRefused,
  StaleReasoning,
} from './failures';

export interface Report {
  /** Null for an error inside a stream that names no status. */
  status: number | null;
  /** Parsed JSON, or text. */
  body: unknown;
  waitMs?: number;
}

type Endpoint = Address & { apiKey: string | null };

/** A few sentences. Some servers echo the whole request. */
const MAX_QUOTE_LENGTH = 400;

/** Shorter ones are placeholders such as "none", and masking those would garble the message. */
const MIN_SECRET_LENGTH = 8;

const OVERFLOW =
  /context[ _](window|length|size|limit)|prompt is too long|input token count|request_too_large|maximum prompt length/i;
/** OpenAI's 429 for one request that is above the limit for a whole minute, which no wait mends. */
const NEVER_FITS = /request too large for/i;
const NO_CREDIT = /insufficient_quota|credit balance|insufficient (credit|balance)/i;
const SPEND_LIMIT = /spend(ing)?[ _](limit|cap)|API usage limits|key limit exceeded/i;
const DAILY_QUOTA = /per[ _-]?day/i;
const NO_BROWSERS = /CORS requests are not allowed/i;
const BAD_KEY = /(invalid|incorrect|valid)[ _]api[ _-]?key|api[ _-]?key (is )?(not valid|invalid)/i;
const NO_KEY = /unregistered callers/i;
const NO_TOOLS = /support tool|tool[ _]choice|--jinja|tool (use|calling) is not supported/i;
const NO_MEMORY = /requires more system memory|out of memory/i;
const NO_MODEL =
  /model_not_found|(unknown|invalid|no such|valid) model|model.{0,200}(not found|not exist)|no models loaded|not_found_error.{0,20}model:/i;
const STALE_REASONING = /bound to a different conversation/i;
const BAD_REASONING =
  /reasoning_content|encrypted[ _]content|thought[ _]?signature|signature.{0,20}thinking|thinking.{0,80}cannot be modified/i;

/** Gemini's RetryInfo, and the words of servers that hide Retry-After from browsers. */
const NAMED_WAITS = [/"retryDelay":"([\d.]+)s"/, /try again in ([\d.]+)s/i];

export async function readResponse(response: Response): Promise<Report> {
  const text = await response.text().catch(() => '');
  const waitMs = (Number(response.headers.get('retry-after')) || 0) * 1000;
  try {
    return { status: response.status, body: JSON.parse(text), waitMs };
  } catch {
    return { status: response.status, body: text, waitMs };
  }
}

/** Null when the error is the SDK's own complaint, and no word of the server's. */
export function explainStreamError(endpoint: Endpoint, error: unknown): Refusal | null {
  const isRelayed = APICallError.isInstance(error) && isFailure(error.statusCode);
  if (error instanceof Error && !isRelayed) return null;
  const status = Number(fieldOf(error, 'statusCode') ?? fieldOf(error, 'code'));
  const body = isRelayed ? (error.data ?? error.message) : error;
  return explainReport(endpoint, { status: isFailure(status) ? status : null, body });
}

function isFailure(status = 0): boolean {
  return status >= 400 && status < 600;
}

export function explainReport(endpoint: Endpoint, report: Report): Refusal {
  const { status, body } = report;
  const { host } = endpoint;
  const quote = quoteServer(report, endpoint.apiKey);
  const text = JSON.stringify(body);
  const spent = findSpentQuota(host, status, text);
  if (spent) return new Refusal(`${spent}${quote}`);
  if (status === 413 || (status === 429 ? NEVER_FITS : OVERFLOW).test(text)) return overflow(quote);
  const waitMs = report.waitMs || findNamedWait(text);
  if (status === 429) {
    return new PassingFailure(
      `${host} is limiting requests. Wait a little, then try again.${quote}`,
      waitMs,
    );
  }
  const lasting = findLastingCause(endpoint, status, text);
  if (lasting) return new Refusal(`${lasting}${quote}`);
  if (status === null || status === 408 || status >= 500) {
    return new PassingFailure(
      `${host} is overloaded or has a fault. Try again later.${quote}`,
      waitMs,
    );
  }
  const message = `${host} refused the request. Check the model and the address in Settings.${quote}`;
  if (STALE_REASONING.test(text)) return new StaleReasoning(message);
  return BAD_REASONING.test(text) ? new ReasoningRefused(message) : new Refusal(message);
}

function findNamedWait(text: string): number {
  const seconds = NAMED_WAITS.map((pattern) => Number(pattern.exec(text)?.[1])).find(Boolean);
  return (seconds ?? 0) * 1000;
}

function findSpentQuota(host: string, status: number | null, text: string): string | null {
  if (status === 402 || NO_CREDIT.test(text)) {
    return `The account at ${host} is out of credit. Add some, or choose another brain in Settings.`;
  }
  if (SPEND_LIMIT.test(text)) {
    return `The account at ${host} has reached its spending limit. Raise it there, or choose another brain in Settings.`;
  }
  if (status === 429 && DAILY_QUOTA.test(text)) {
    return `Today's quota at ${host} is spent. Wait until it renews, raise it there, or choose another model in Settings.`;
  }
  return null;
}

/** The text counts before the status, since servers disagree on which status means what. */
function findLastingCause(endpoint: Endpoint, status: number | null, text: string): string | null {
  const { provider, host, baseUrl, apiKey } = endpoint;
  if (NO_BROWSERS.test(text)) {
    return `This organisation's settings at ${host} forbid calls from a browser. Use a key of another organisation, or reach the model through OpenRouter.`;
  }
  if (status === 401 || BAD_KEY.test(text) || NO_KEY.test(text)) {
    return `${host} ${apiKey ? 'refused the API key' : 'needs an API key'}. Enter a valid one in Settings.`;
  }
  if (NO_TOOLS.test(text)) {
    return provider === 'ollama'
      ? 'This model cannot call tools, which Atrium needs. In Settings, choose or pull one that the Ollama library marks with "tools".'
      : 'This model or server cannot call tools, which Atrium needs. Turn tool calling on at the server, or choose another model in Settings.';
  }
  if (NO_MEMORY.test(text)) {
    return `${host} has too little memory for this model. Lower the context size, or choose a smaller model in Settings.`;
  }
  if (NO_MODEL.test(text)) {
    return `${host} does not have this model. ${provider === 'ollama' ? 'Pull it, or choose' : 'Choose'} one of its models in Settings.`;
  }
  if (status === 403) {
    return `${host} denied access. Check that the API key may use this model, and that the server allows this site.`;
  }
  if (status === 404 || status === 405)
    return `No model answers at ${baseUrl}. ${addressAdvice(endpoint)}`;
  return null;
}

export function quoteServer({ status, body }: Report, apiKey: string | null): string {
  const said = findMessage(body).trim();
  const isSecret = apiKey !== null && apiKey.length >= MIN_SECRET_LENGTH;
  const masked = isSecret ? said.replaceAll(apiKey, '[key]') : said;
  // A page of HTML says nothing that its status does not.
  const quote = masked.startsWith('<') ? '' : masked.slice(0, MAX_QUOTE_LENGTH);
  const parts = [status === null ? '' : `HTTP ${status}`, quote].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(': ')})` : '';
}

function findMessage(body: unknown): string {
  if (typeof body === 'string') return body;
  const inner = ['error', 'message', 'detail', '0']
    .map((name) => fieldOf(body, name))
    .find(Boolean);
  return inner ? findMessage(inner) : JSON.stringify(body);
}

function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
}
