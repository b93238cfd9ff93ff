import { raceAbort } from '../core/abort';
import type { Brain, CompletionPart, CompletionRequest } from '../core/brain';
import { ContextOverflow, messageOf } from '../core/errors';
import type { Json } from '../core/json';
import type { AgentState } from '../core/mission/state';
import type { EventBody, Usage } from '../core/schemas/events';
import { append, type Run } from './ports';
import { unwrap } from './tool-search';

/** Text still seems to flow at this pace, and eight agents stay far below what IndexedDB can commit. */
const TOKEN_BATCH_MS = 80;

/** Streams one completion into the log, and commits it with its calls. Gives the brain's error, if it failed. */
export async function complete(
  run: Run,
  agent: AgentState,
  brain: Brain,
  request: CompletionRequest,
): Promise<{ message: string; isOverflow: boolean } | null> {
  const turn = new TurnInProgress(run, agent);
  const stream = async (): Promise<void> => {
    for await (const part of brain.complete(request, run.signal)) {
      run.signal.throwIfAborted();
      turn.add(part);
    }
  };
  try {
    await raceAbort(stream(), run.signal);
  } catch (error) {
    run.signal.throwIfAborted();
    return {
      message: run.redactor.text(messageOf(error)),
      isOverflow: error instanceof ContextOverflow,
    };
  } finally {
    turn.cancelBatch?.();
  }
  await append(run, ...turn.finish());
  return null;
}

class TurnInProgress {
  cancelBatch: (() => void) | null = null;
  private text = '';
  private unsent = '';
  private restart: boolean;
  private calls: Extract<CompletionPart, { type: 'call' }>[] = [];
  private usage: Usage | null = null;
  private opaque: Json = null;

  constructor(
    private readonly run: Run,
    private readonly agent: AgentState,
  ) {
    this.restart = agent.streaming !== '';
  }

  add(part: CompletionPart): void {
    switch (part.type) {
      case 'text':
        this.text += part.text;
        this.unsent += part.text;
        this.cancelBatch ??= this.run.clock.after(TOKEN_BATCH_MS, () => this.sendBatch());
        break;
      case 'call':
        this.calls.push(part);
        break;
      case 'usage':
        this.usage = part.usage;
        break;
      case 'opaque':
        this.opaque = part.opaque;
        break;
      case 'restart':
        this.text = '';
        this.unsent = '';
        this.calls = [];
        this.opaque = null;
        this.restart = true;
        break;
    }
  }

  finish(): EventBody[] {
    const { redactor, newId } = this.run;
    const agent = this.agent.id;
    const calls = this.calls.map((call) => ({
      type: 'tool.call' as const,
      call: newId(),
      agent,
      ...redactor.json({ ...unwrap(call), brainId: call.id }),
    }));
    const turn: EventBody = {
      type: 'agent.turn',
      agent,
      text: redactor.text(this.text),
      calls: calls.map(({ call }) => call),
      usage: this.usage,
      opaque: redactor.json(this.opaque),
    };
    return [...this.tokenEvents(redactor.text(this.unsent)), turn, ...calls];
  }

  private sendBatch(): void {
    this.cancelBatch = null;
    const { safe, held } = this.run.redactor.stream(this.unsent);
    this.unsent = held;
    // The turn repeats all of its text, and meets the same fault if storage has one.
    append(this.run, ...this.tokenEvents(safe)).catch(() => {});
  }

  private tokenEvents(text: string): EventBody[] {
    if (text === '') return [];
    const { restart } = this;
    this.restart = false;
    return [{ type: 'token', agent: this.agent.id, text, restart }];
  }
}
