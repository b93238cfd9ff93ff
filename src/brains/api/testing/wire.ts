import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { CompletionPart, CompletionRequest, Message } from '../../../core/brain';
import { type ApiBrainOptions, createApiBrain } from '../index';

export type Reply = (response: ServerResponse) => void;

/** A loopback server that gives the replies in turn, and repeats the last. */
export async function serve(...replies: Reply[]) {
  const requests: { url?: string; headers: IncomingHttpHeaders; body: unknown }[] = [];
  const server = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : null;
    requests.push({ url: request.url, headers: request.headers, body });
    (replies[requests.length - 1] ?? replies.at(-1))(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, baseUrl: `${origin}/v1`, requests };
}

export function chunk(delta: object, finish: string | null = null): object {
  return { choices: [{ index: 0, delta, finish_reason: finish }] };
}

export function callChunk(index: number, name: string, args: string, extra = {}): object {
  const call = { index, id: `call-${index}`, function: { name, arguments: args }, ...extra };
  return chunk({ tool_calls: [call] });
}

export function sendChunks(response: ServerResponse, chunks: object[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(chunks.map((data) => `data: ${JSON.stringify(data)}\n\n`).join(''));
}

export function streamed(...chunks: object[]): Reply {
  return (response) => {
    sendChunks(response, chunks);
    response.end();
  };
}

export function plain(status: number, body: unknown, headers = {}): Reply {
  return (response) => {
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  };
}

export const DONE = streamed(chunk({ content: 'Done' }, 'stop'));

export function requestOf(messages: Message[] = [{ role: 'user', text: 'Go' }]): CompletionRequest {
  return {
    system: 'Be brief.',
    messages,
    tools: [{ name: 'add', description: 'Adds.', parameters: { type: 'object' } }],
    task: {
      role: 'Analyst',
      goal: 'Go',
      attachments: [],
      folder: '/home',
      history: [],
      step: null,
      inputs: [],
    },
  };
}

/** A brain that never sleeps, and notes how long it would have. */
export function brainAt(
  baseUrl: string,
  { model = 'small', ...options }: Partial<ApiBrainOptions> & { model?: string } = {},
) {
  const waits: number[] = [];
  const brain = createApiBrain({
    choice: { id: 'api', provider: 'openai-compatible', model, baseUrl },
    apiKey: null,
    fetch,
    delay: async (milliseconds) => void waits.push(milliseconds),
    ...options,
  });
  const parts: CompletionPart[] = [];
  const complete = async (messages?: Message[]): Promise<CompletionPart[]> => {
    const start = parts.length;
    for await (const part of brain.complete(requestOf(messages), new AbortController().signal))
      parts.push(part);
    return parts.slice(start);
  };
  return { brain, complete, parts, waits };
}
