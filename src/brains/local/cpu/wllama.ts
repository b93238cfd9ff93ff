import { type ChatCompletionChunk, LogLevel, Wllama } from '@wllama/wllama';
import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { Refusal } from '../../../core/errors';
import { CONTEXT_TOKENS, type Ending, type Engine, type Listener, type Prompt } from '../engine';

/** An abort is noticed between batches, so they are small. */
const BATCH_TOKENS = 32;

/** llama.cpp gives the cause of a failure only in its log, within this many lines of the end. */
const KEPT_LOG_LINES = 12;

const BAD_FILE = /gguf_init|error loading model|failed to load model|unknown model architecture/i;
const NO_MEMORY = /allocat|memory/i;

/** wllama runs the model in a worker of its own. This thread only passes messages. */
export async function loadWllama(file: Blob, life: AbortSignal): Promise<Engine> {
  const log: string[] = [];
  const keep = (line: unknown): void => {
    log.push(String(line));
    log.splice(0, log.length - KEPT_LOG_LINES);
  };
  const ignore = (): void => {};
  const logger = { debug: ignore, log: ignore, warn: keep, error: keep };
  const wasm = await fetchWasm(life);
  const wllama = new Wllama({ default: wasm }, { logger });
  // By default, a browser that lacks a feature is sent another build from a third party's server.
  wllama.setCompat(null);
  life.addEventListener('abort', () => void wllama.exit());
  try {
    life.throwIfAborted();
    await wllama.loadModel([file], {
      n_ctx: CONTEXT_TOKENS,
      n_batch: BATCH_TOKENS,
      n_ubatch: BATCH_TOKENS,
      n_parallel: 1,
      n_gpu_layers: 0,
      ctx_shift: false,
      warmup: false,
      log_level: LogLevel.WARN,
    });
    life.throwIfAborted();
    if (!wllama.getLoadedContextInfo().has_chat) throw new Error('failed to load model for chat');
  } catch (error) {
    await wllama.exit();
    throw loadFailure([error, ...log].join('\n'), error);
  } finally {
    URL.revokeObjectURL(wasm);
  }
  return { generate: (prompt, listener, signal) => generate(wllama, prompt, listener, signal) };
}

/** Fetched here so that a failure is an error, and so that the server's media type does not matter. */
async function fetchWasm(signal: AbortSignal): Promise<string> {
  const response = await fetch(wasmUrl, { signal });
  if (!response.ok)
    throw new Refusal('Atrium could not load its engine for models. Reload the page.');
  return URL.createObjectURL(new Blob([await response.blob()], { type: 'application/wasm' }));
}

function loadFailure(account: string, error: unknown): unknown {
  if (NO_MEMORY.test(account)) return new Error('out of memory', { cause: error });
  if (!BAD_FILE.test(account)) return error;
  return new Refusal(
    'That file is damaged, incomplete, or not a chat model that this engine knows.',
  );
}

async function generate(
  wllama: Wllama,
  { messages, schema, maxTokens, temperature }: Prompt,
  { onText, onReading }: Listener,
  signal: AbortSignal,
): Promise<Ending> {
  const ending: Ending = { isCut: false, usage: { input: 0, output: 0 } };
  const onData = ({ choices, timings, prompt_progress: progress }: ChatCompletionChunk): void => {
    if (progress)
      onReading((progress.processed - progress.cache) / (progress.total - progress.cache));
    const [choice] = choices;
    if (choice?.delta.content) onText(choice.delta.content);
    if (choice?.finish_reason === 'length') ending.isCut = true;
    if (timings) {
      const { cache_n: cached, prompt_n: fresh, predicted_n: output } = timings;
      ending.usage = { input: cached + fresh, output, cached };
    }
  };
  try {
    await wllama.createChatCompletion({
      messages,
      response_format: { type: 'json_schema', json_schema: { name: 'action', schema } },
      max_tokens: maxTokens,
      temperature,
      chat_template_kwargs: { enable_thinking: false },
      cache_prompt: true,
      return_progress: true,
      abortSignal: signal,
      stream: true,
      onData,
    });
  } catch (error) {
    throw signal.aborted && error instanceof Error && error.name === 'AbortError'
      ? signal.reason
      : error;
  }
  return ending;
}
