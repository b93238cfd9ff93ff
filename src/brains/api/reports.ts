// Turns a server's own report of an error into a failure that names the cause and the fix.

import { Refusal } from '../../core/errors';
import type { Address } from './address';
import { addressAdvice, PassingFailure, ReasoningRefused } from './failures';

export interface Report {
  /** Null for an error inside a stream that names no status. */
  status: number | null;
  /** Parsed JSON, or text. */
  body: unknown;
  waitMs: number;
}

type Endpoint = Address & { apiKey: string | null };

/** A few sentences. Some servers echo the whole request. */
const MAX_QUOTE_LENGTH = 400;

/** Shorter ones are placeholders such as "none", and masking those would garble the message. */
const MIN_SECRET_LENGTH = 8;

const OVERFLOW =
  /context[ _](window|length|size)|prompt is too long|input token count|request_too_large/i;
const NO_CREDIT = /insufficient_quota|credit balance|insufficient (credit|balance)/i;
const BAD_KEY = /(invalid|incorrect|valid)[ _]api[ _-]?key|api[ _-]?key (is )?(not valid|invalid)/i;
const NO_TOOLS = /support tool|tool[ _]choice|--jinja|tool (use|calling) is not supported/i;
const NO_MODEL =
  /model_not_found|(unknown|invalid|no such|valid) model|model.{0,200}(not found|not exist)|no models loaded/i;

export async function readResponse(response: Response): Promise<Report> {
  const text = await response.text().catch(() => '');
  const waitMs = (Number(response.headers.get('retry-after')) || 0) * 1000;
  try {
    return { status: response.status, body: JSON.parse(text), waitMs };
  } catch {
    return { status: response.status, body: text, waitMs };
  }
}

export function readStreamError(error: unknown): Report {
  const code = Number(fieldOf(error, 'code'));
  return { status: code >= 400 && code < 600 ? code : null, body: error, waitMs: 0 };
}

export function explainReport(endpoint: Endpoint, report: Report): Refusal {
  const { status, body, waitMs } = report;
  const { host } = endpoint;
  const quote = quoteServer(report, endpoint.apiKey);
  const text = JSON.stringify(body);
  const lasting = findLastingCause(endpoint, status, text);
  if (lasting) return new Refusal(`${lasting}${quote}`);
  if (status === 429) {
    return new PassingFailure(
      `${host} is limiting requests. Wait a little, then try again.${quote}`,
      waitMs,
    );
  }
  if (status === null || status === 408 || status >= 500) {
    return new PassingFailure(
      `${host} is overloaded or has a fault. Try again later.${quote}`,
      waitMs,
    );
  }
  const message = `${host} refused the request. Check the model and the address in Settings.${quote}`;
  return text.includes('reasoning_content') ? new ReasoningRefused(message) : new Refusal(message);
}

/** The text counts before the status, since servers disagree on which status means what. */
function findLastingCause(endpoint: Endpoint, status: number | null, text: string): string | null {
  const { host, baseUrl, apiKey } = endpoint;
  if (status === 402 || NO_CREDIT.test(text)) {
    return `The account at ${host} is out of credit. Add some, or choose another brain in Settings.`;
  }
  if (status === 429) return null;
  if (status === 401 || BAD_KEY.test(text)) {
    return `${host} ${apiKey ? 'refused the API key' : 'needs an API key'}. Enter a valid one in Settings.`;
  }
  if (status === 413 || OVERFLOW.test(text)) {
    return "The conversation no longer fits the model's context. Raise the context size on the server, choose a model with a larger one, or split the goal.";
  }
  if (NO_TOOLS.test(text)) {
    return 'This model or server cannot call tools, which Atrium needs. Turn tool calling on at the server, or choose another model in Settings.';
  }
  if (NO_MODEL.test(text))
    return `${host} does not have this model. Choose one of its models in Settings.`;
  if (status === 403) {
    return `${host} denied access. Check that the API key may use this model, and that the server allows this site.`;
  }
  if (status === 404 || status === 405)
    return `No model answers at ${baseUrl}. ${addressAdvice(endpoint)}`;
  return null;
}

function quoteServer({ status, body }: Report, apiKey: string | null): string {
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
