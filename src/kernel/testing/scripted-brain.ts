import type { Brain, CompletionPart, CompletionRequest } from '../../core/brain';
import type { Json } from '../../core/json';

type Reply = string | CompletionPart | CompletionPart[];
type Turn = Reply | ((request: CompletionRequest, signal: AbortSignal) => Reply | Promise<Reply>);

export function call(name: string, args: Json = {}): CompletionPart {
  return { type: 'call', id: null, name, args };
}

export function plan(...steps: { id: string; [field: string]: Json }[]): CompletionPart {
  return call('submit_plan', {
    steps: steps.map((step) => ({ title: step.id, agent: 'Coder', ...step })),
  });
}

export function lastResult({ messages }: CompletionRequest): string {
  return messages.findLast(({ role }) => role === 'tool')?.text ?? '';
}

/** Plays one list of turns for the orchestrator and one for each step's id. A list's last turn repeats. */
export function scriptedBrain(
  scripts: Record<string, Turn[]>,
): Brain & { requests: CompletionRequest[] } {
  const requests: CompletionRequest[] = [];
  return {
    requests,
    async *complete(request, signal) {
      requests.push(request);
      const { task, messages } = request;
      const turns = scripts[task.step?.id ?? 'orchestrator'] ?? ['Done'];
      const earlier = task.step ? 0 : task.history.length;
      const taken = messages.filter(({ role }) => role === 'assistant').length - earlier;
      const turn = turns[Math.min(taken, turns.length - 1)] as Turn;
      const reply = typeof turn === 'function' ? await turn(request, signal) : turn;
      yield* typeof reply === 'string' ? [{ type: 'text' as const, text: reply }] : [reply].flat();
    },
  };
}

/** A promise that the test settles by hand. */
export function latch<Value = void>() {
  let open!: (value: Value) => void;
  const opened = new Promise<Value>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export const forever = (): Promise<never> => new Promise(() => {});

/** Stands for a model in the settings, while the harness's scripted brain gives the completions. */
export const A_MODEL = {
  id: 'api',
  provider: 'openai-compatible',
  model: 'm',
  baseUrl: 'http://localhost:9/v1',
} as const;
