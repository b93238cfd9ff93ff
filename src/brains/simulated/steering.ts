import type { Message, Task } from '../../core/brain';
import { FORK_NOTE_PREFIX } from '../../core/mission/fold-fork';
import type { PlanData } from '../../core/tool-data';

/** The orchestrator's messages, split at its last note. Work starts afresh there, since the files may have changed. */
export interface Steering {
  /** What the person has said since the goal, up to that note: notes, and changes asked of plans. */
  asks: string[];
  earlier: Message[];
  recent: Message[];
}

export function steeringOf({ history }: Task, messages: Message[]): Steering {
  let prompt = 0;
  while (prompt < history.length * 2 && isAnswer(messages[prompt + 1])) prompt += 2;
  const own = messages.slice(prompt + 1);
  const split = own.findLastIndex(({ role }) => role === 'user') + 1;
  const earlier = own.slice(0, split);
  return { asks: earlier.flatMap(askIn), earlier, recent: own.slice(split) };
}

function isAnswer(message: Message | undefined): boolean {
  return message?.role === 'assistant' && message.calls.length === 0;
}

function askIn(message: Message): string[] {
  if (message.role === 'user')
    return message.text.startsWith(FORK_NOTE_PREFIX) ? [] : [message.text];
  if (message.role !== 'tool' || message.name !== 'submit_plan') return [];
  const data = message.data as PlanData | undefined;
  return data?.outcome === 'revise' ? [data.feedback] : [];
}
