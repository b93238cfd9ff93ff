import type { Brain, CompletionPart, CompletionRequest, Message } from '../../../core/brain';
import type { Progress } from '../../../core/local-models';
import type { Device } from '../device';
import type { Ending, Listener, LoadEngine, ModelFiles, Prompt } from '../engine';
import { Library } from '../library';
import type { Receipt } from '../receipts';

export const GIB = 2 ** 30;
export const MODEL = 'Qwen3-0.6B-Q8_0';
export const NEVER = new AbortController().signal;
export const ENDING: Ending = { isCut: false, usage: { input: 100, output: 10, cached: 40 } };

export const DESKTOP: Device & { gpu: NonNullable<Device['gpu']> } = {
  gpu: {
    isSoftware: false,
    hasHalfPrecision: true,
    limits: {
      maxBufferSize: 2 * GIB,
      maxStorageBufferBindingSize: 2 * GIB,
      maxComputeWorkgroupStorageSize: 32_768,
      maxStorageBuffersPerShaderStage: 10,
    },
  },
  memoryBytes: 8 * GIB,
  freeStorageBytes: 50 * GIB,
  hasMemory64: true,
};

/** A text is streamed one UTF-16 unit at a time, and an error is thrown. */
export type Reply = string | Error | ((listener: Listener, signal: AbortSignal) => Promise<Ending>);

/** The real library over files in memory and an engine that follows a script. */
export function scriptedLibrary(
  replies: Reply[] = [],
  options: { device?: Device; files?: Partial<ModelFiles> } = {},
) {
  const prompts: Prompt[] = [];
  const lives: AbortSignal[] = [];
  const progress: (Progress | null)[] = [];
  const stored = new Set<string>();
  const receipts = new Map<string, Receipt>();
  const load: LoadEngine = async (_onProgress, life) => {
    lives.push(life);
    return {
      async generate(prompt, listener, signal) {
        prompts.push(prompt);
        const reply = replies.shift() ?? new Error('The script has run out.');
        if (reply instanceof Error) throw reply;
        if (typeof reply === 'function') return reply(listener, signal);
        for (const unit of reply.split('')) listener.onText(unit);
        return ENDING;
      },
    };
  };
  const library = new Library({
    inspectDevice: async () => options.device ?? DESKTOP,
    receipts: {
      list: async () => [...receipts.values()],
      add: async (receipt) => void receipts.set(receipt.id, receipt),
      remove: async (id) => void receipts.delete(id),
    },
    filesOf: ({ id }) => ({
      install: load,
      load,
      measure: async () => 1234,
      remove: async () => void stored.delete(id),
      ...options.files,
      async fetch(onProgress, signal) {
        stored.add(id);
        await options.files?.fetch?.(onProgress, signal);
      },
    }),
  });
  async function brainOf(id = MODEL): Promise<Brain> {
    await library.download(id, () => {}, NEVER);
    return library.open(id, (report) => progress.push(report));
  }
  return { library, brainOf, prompts, lives, progress, stored, receipts };
}

export function requestOf(...later: Message[]): CompletionRequest {
  const parameters = {
    type: 'object',
    properties: { path: { type: 'string' } },
    required: ['path'],
  };
  return {
    system: 'Be useful.',
    messages: [{ role: 'user', text: 'Where is the meeting?' }, ...later],
    tools: [{ name: 'read_file', description: 'Reads a file.', parameters }],
    task: {
      role: 'orchestrator',
      goal: '',
      attachments: [],
      folder: '',
      history: [],
      step: null,
      inputs: [],
    },
  };
}

export async function partsOf(
  brain: Brain,
  request = requestOf(),
  signal = NEVER,
): Promise<CompletionPart[]> {
  const parts: CompletionPart[] = [];
  for await (const part of brain.complete(request, signal)) parts.push(part);
  return parts;
}

/** What the runtime would keep. */
export function textOf(parts: CompletionPart[]): string {
  return parts.reduce(
    (text, part) => (part.type === 'restart' ? '' : text + (part.type === 'text' ? part.text : '')),
    '',
  );
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
