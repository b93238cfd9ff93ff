import { bearerHeaders } from '../listing';
import type { Server } from '../server';

export function postOf(server: Server, body: object): RequestInit {
  return {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...bearerHeaders(server) },
    body: JSON.stringify(body),
  };
}

/** One value for each line of newline-delimited JSON. The stream fails at a line that is not JSON. */
export function jsonLinesOf({ body }: Response): ReadableStream<unknown> {
  let rest = '';
  const lines = new TransformStream<string, unknown>({
    transform(text, controller): void {
      const whole = `${rest}${text}`.split('\n');
      rest = whole.pop() ?? '';
      for (const line of whole) if (line.trim()) controller.enqueue(JSON.parse(line));
    },
    flush(controller): void {
      if (rest.trim()) controller.enqueue(JSON.parse(rest));
    },
  });
  return (body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).pipeThrough(lines);
}
