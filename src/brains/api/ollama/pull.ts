import { z } from 'zod';
import { Refusal } from '../../../core/errors';
import type { Progress } from '../../../core/local-models';
import { quoteServer } from '../reports';
import type { Server } from '../server';
import { valuesOf } from '../stream';
import { jsonLinesOf, postOf } from './wire';

const lineSchema = z.object({
  error: z.string().optional(),
  status: z.string().default(''),
  digest: z.string().optional(),
  total: z.number().default(0),
  completed: z.number().default(0),
});
type Line = z.infer<typeof lineSchema>;

/** Ollama stops when the request ends, and resumes from what it has at the next pull. */
export async function pull(
  server: Server,
  typed: string,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<void> {
  // A model's page offers the whole command for copying.
  const model = typed.trim().replace(/^ollama\s+(pull|run)\s+/, '');
  if (model === '') throw new Refusal('Enter the name of a model from the Ollama library.');
  const request = { ...postOf(server, { model, stream: true }), signal };
  const response = await server.fetch(`${server.baseUrl}/api/pull`, request);
  const layers = new Map<string, Line>();
  const brokeOff = new Refusal(`The pull of ${model} broke off. Pull it again to resume.`);
  try {
    for await (const value of valuesOf(jsonLinesOf(response), brokeOff)) {
      const line = lineSchema.parse(value);
      if (line.error) throw explainFailure(server, model, line.error);
      if (line.status === 'success') return;
      if (line.digest) layers.set(line.digest, line);
      onProgress(progressOf(line, [...layers.values()]));
    }
    throw brokeOff;
  } finally {
    signal.throwIfAborted();
  }
}

function progressOf({ digest }: Line, layers: Line[]): Progress {
  if (!digest) return { stage: layers.length > 0 ? 'Checking' : 'Looking it up', fraction: null };
  const total = layers.reduce((sum, layer) => sum + layer.total, 0);
  const completed = layers.reduce((sum, layer) => sum + layer.completed, 0);
  return { stage: 'Downloading', fraction: total > 0 ? completed / total : null };
}

function explainFailure(server: Server, model: string, error: string): Refusal {
  const advice = /file does not exist/.test(error)
    ? `The Ollama library has no model "${model}". Check the name and the tag.`
    : `Ollama could not pull ${model}. Check the name, and the connection and free disk space of its machine.`;
  return new Refusal(`${advice}${quoteServer({ status: null, body: error }, server.apiKey)}`);
}
