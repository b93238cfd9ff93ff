import type { Brain, CompletionPart, CompletionRequest } from '../../core/brain';
import { Refusal } from '../../core/errors';
import type { BrainChoice } from '../../core/schemas/settings';
import { ReasoningRefused } from './failures';
import { toCallOptions } from './prompt';
import type { Provider } from './provider';
import { openAiCompatible } from './providers/openai-compatible';
import { type Delay, sleep, waitBeforeRetry } from './retry';
import { openServer, type ServerOptions } from './server';
import { readCompletion } from './stream';

type ApiChoice = Extract<BrainChoice, { id: 'api' }>;

const PROVIDERS: Record<ApiChoice['provider'], Provider> = {
  'openai-compatible': openAiCompatible,
};

/** A list needs no model to load, and the person is waiting with no Stop button. */
const LIST_TIMEOUT_MS = 20_000;

export interface ApiBrainOptions extends Omit<ServerOptions, 'baseUrl'> {
  choice: ApiChoice;
  delay?: Delay;
}

export function createApiBrain(options: ApiBrainOptions): Brain {
  return { complete: (request, signal) => complete(options, request, signal) };
}

/** Sorted by name. */
export async function listModels(
  options: ServerOptions & { provider?: ApiChoice['provider'] },
): Promise<string[]> {
  const server = openServer(options);
  const timeout = AbortSignal.timeout(LIST_TIMEOUT_MS);
  try {
    const models = await PROVIDERS[options.provider ?? 'openai-compatible'].listModels(
      server,
      timeout,
    );
    return [...new Set(models)].sort();
  } catch (error) {
    if (!timeout.aborted) throw error;
    throw new Refusal(`${server.host} did not answer in time. Check the server and the address.`);
  }
}

async function* complete(
  { choice, apiKey, fetch, delay = sleep }: ApiBrainOptions,
  request: CompletionRequest,
  signal: AbortSignal,
): AsyncGenerator<CompletionPart> {
  const server = openServer({ baseUrl: choice.baseUrl, apiKey, fetch });
  const model = await PROVIDERS[choice.provider].loadModel(server, choice.model);
  const source = `${choice.provider} ${server.host} ${choice.model}`;
  let takesReasoning = true;
  for (let attempt = 1; ; attempt++) {
    try {
      const options = toCallOptions(request, { source, takesReasoning });
      const result = await model.doStream({ ...options, abortSignal: signal });
      return yield* readCompletion(result, server, source);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof ReasoningRefused && takesReasoning) {
        takesReasoning = false;
        continue;
      }
      const wait = waitBeforeRetry(error, attempt);
      if (wait === null) throw error;
      yield { type: 'restart' };
      await delay(wait, signal);
    }
  }
}
