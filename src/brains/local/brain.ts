import type { Brain, CompletionPart } from '../../core/brain';
import type { Progress } from '../../core/local-models';
import { CONTEXT_TOKENS, type Engine, type LoadEngine } from './engine';
import { explain } from './failures';
import { type TurnPorts, takeTurn } from './protocol/turn';
import type { EngineSlot } from './slot';

interface BrainParts {
  model: string;
  slot: EngineSlot;
  load: LoadEngine;
  onProgress(progress: Progress | null): void;
}

export function createLocalBrain(parts: BrainParts): Brain {
  return {
    contextTokens: CONTEXT_TOKENS,
    async *complete(request, signal): AsyncGenerator<CompletionPart> {
      const reader = new AbortController();
      const stop = AbortSignal.any([signal, reader.signal]);
      try {
        yield* emitted((emit) => takeTurn(request, { emit, generate: generatorFor(parts, stop) }));
      } catch (error) {
        signal.throwIfAborted();
        throw explain(error);
      } finally {
        reader.abort();
      }
    },
  };
}

function generatorFor(
  { model, slot, load, onProgress }: BrainParts,
  signal: AbortSignal,
): TurnPorts['generate'] {
  return async (prompt, onText) => {
    let isShown = false;
    const show = (progress: Progress): void => {
      if (signal.aborted) return;
      isShown = true;
      onProgress(progress);
    };
    // Agents share one model's progress, so a request clears only what it has shown.
    const hide = (): void => {
      if (isShown) onProgress(null);
      isShown = false;
    };
    const work = (engine: Engine): ReturnType<Engine['generate']> => {
      hide();
      const onReading = (fraction: number): void =>
        fraction < 1 ? show({ stage: 'Reading the conversation', fraction }) : hide();
      return engine.generate(prompt, { onText, onReading }, signal);
    };
    return slot.run({ model, load: (life) => load(show, life), work }, signal).finally(hide);
  };
}

/** Yields what `work` emits, in order, and then ends as `work` does. */
async function* emitted<Item>(
  work: (emit: (item: Item) => void) => Promise<void>,
): AsyncGenerator<Item> {
  const waiting: Item[] = [];
  let isOver = false;
  let wake = (): void => {};
  const finished = work((item) => {
    waiting.push(item);
    wake();
  });
  const end = (): void => {
    isOver = true;
    wake();
  };
  finished.then(end, end);
  while (waiting.length > 0 || !isOver) {
    if (waiting.length > 0) yield* waiting.splice(0);
    else
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
  }
  await finished;
}
