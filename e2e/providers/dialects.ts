import type { ProviderId } from '../../src/core/providers';

export interface Failure {
  status: number;
  body: unknown;
}

/** Where a provider lives in the mock, and how it words what the mock does not know. */
export interface Dialect {
  path: string;
  endpoint: string;
  keyHeader: string;
  /** Matches the first of the frames that close a stream. */
  closing: RegExp;
  /** False where arguments travel as an object, which cannot be broken JSON. */
  argumentsAreText: boolean;
  badKey(key: string): Failure;
  busy: Failure;
  overflow: Failure;
}

const failure = (status: number, error: unknown): Failure => ({ status, body: { error } });

const claude = (status: number, type: string, message: string): Failure => ({
  status,
  body: { type: 'error', error: { type, message } },
});

const CHAT: Dialect = {
  path: '/v1',
  endpoint: '/chat/completions',
  keyHeader: 'authorization',
  closing: /"finish_reason":"/,
  argumentsAreText: true,
  badKey: (key) => failure(401, { message: `Incorrect API key provided: ${key}` }),
  busy: failure(429, { message: 'Rate limit reached', code: 'rate_limit_exceeded' }),
  overflow: failure(400, { type: 'exceed_context_size_error', n_ctx: 4096 }),
};

export const DIALECTS: Record<ProviderId, Dialect> = {
  'openai-compatible': CHAT,
  openai: {
    ...CHAT,
    endpoint: '/responses',
    closing: /response\.completed/,
    overflow: failure(400, { message: 'Your input exceeds the context window of this model.' }),
  },
  openrouter: {
    ...CHAT,
    path: '/api/v1',
    overflow: failure(400, { code: 400, message: 'The maximum context length is 8192 tokens.' }),
  },
  anthropic: {
    path: '/v1',
    endpoint: '/messages',
    keyHeader: 'x-api-key',
    closing: /message_delta/,
    argumentsAreText: true,
    badKey: (key) => claude(401, 'authentication_error', `invalid x-api-key ${key}`),
    busy: claude(429, 'rate_limit_error', 'This request would exceed the rate limit.'),
    overflow: claude(400, 'invalid_request_error', 'prompt is too long: 213462 tokens > 200000'),
  },
  gemini: {
    path: '/v1beta',
    endpoint: '/models/mock:streamGenerateContent?alt=sse',
    keyHeader: 'x-goog-api-key',
    closing: /finishReason/,
    argumentsAreText: false,
    badKey: (key) => failure(400, { code: 400, message: `API key not valid: ${key}` }),
    busy: failure(429, { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'Quota exceeded' }),
    overflow: failure(400, { message: 'The input token count (1196265) exceeds the maximum.' }),
  },
  ollama: {
    path: '',
    endpoint: '/api/chat',
    keyHeader: 'authorization',
    closing: /"done":true/,
    argumentsAreText: false,
    badKey: (key) => failure(401, `unauthorized: ${key}`),
    busy: failure(429, 'too many requests'),
    overflow: failure(400, 'the input length exceeds the context length'),
  },
};
