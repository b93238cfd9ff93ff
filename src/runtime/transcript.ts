import type { Message, Task } from '../core/brain';
import { decodeJson } from '../core/json';
import type { AgentState, CallState, MissionState } from '../core/mission/state';
import type { ToolOutput } from '../core/tool';
import { paragraphs, pathsLine } from './briefing';
import { entryOf, type Run } from './ports';

export function callsOf(state: MissionState, agent: AgentState, from = 0): CallState[] {
  return agent.transcript
    .slice(from)
    .flatMap((entry) => (entry.kind === 'turn' ? entry.calls : []))
    .map((id) => entryOf(state.calls, id));
}

export async function outputOf(run: Run, { result }: CallState): Promise<ToolOutput> {
  if (!result) throw new Error('The call has no result yet.');
  return decodeJson<ToolOutput>(await run.readBlob(result.output));
}

/** Turns an agent's transcript into a brain's messages. It only ever adds to them, and loads each result once. */
export class Conversation {
  private readonly messages: Message[];
  private converted = 0;

  constructor(
    private readonly run: Run,
    task: Task,
    prompt: string,
  ) {
    const earlier = task.step ? [] : task.history;
    this.messages = earlier.flatMap(({ goal, attachments, answer, files, undone }): Message[] => [
      { role: 'user', text: paragraphs(goal, pathsLine('Attached', attachments)) },
      {
        role: 'assistant',
        text: paragraphs(
          answer,
          undone ? 'The person has undone this.' : pathsLine('Files', files),
        ),
        calls: [],
        opaque: null,
      },
    ]);
    this.messages.push({ role: 'user', text: prompt });
  }

  /** Every call in the transcript must have its result. */
  async upTo(agent: AgentState): Promise<Message[]> {
    for (const entry of agent.transcript.slice(this.converted)) {
      if (entry.kind === 'note') {
        this.messages.push({ role: 'user', text: entry.text });
        continue;
      }
      const calls = entry.calls.map((id) => entryOf(this.run.journal.state.calls, id));
      this.messages.push({
        role: 'assistant',
        text: entry.text,
        calls: calls.map(({ id, brainId, name, args }) => ({ id: brainId ?? id, name, args })),
        opaque: entry.opaque,
      });
      for (const call of calls) {
        const { text, data } = await outputOf(this.run, call);
        const status = call.result?.status ?? 'stopped';
        this.messages.push({
          role: 'tool',
          call: call.brainId ?? call.id,
          name: call.name,
          status,
          text,
          data,
        });
      }
    }
    this.converted = agent.transcript.length;
    return [...this.messages];
  }
}
