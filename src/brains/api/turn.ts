import type {
  LanguageModelV3StreamPart,
  LanguageModelV3ToolCall,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import type { CompletionPart } from '../../core/brain';
import type { Json } from '../../core/json';

/** Gathers what may be passed on only once the answer is known to be whole. */
export class Turn {
  private readonly calls: LanguageModelV3ToolCall[] = [];
  private readonly reasoning: { text: string; metadata?: SharedV3ProviderMetadata }[] = [];

  get hasCalls(): boolean {
    return this.calls.length > 0;
  }

  add(part: LanguageModelV3StreamPart): void {
    if (part.type === 'tool-call') this.calls.push(part);
    if (part.type === 'reasoning-start')
      this.reasoning.push({ text: '', metadata: part.providerMetadata });
    const block = this.reasoning.at(-1);
    if (!block || (part.type !== 'reasoning-delta' && part.type !== 'reasoning-end')) return;
    if (part.type === 'reasoning-delta') block.text += part.delta;
    block.metadata = part.providerMetadata ?? block.metadata;
  }

  *parts(source: string): Generator<CompletionPart> {
    for (const { toolCallId, toolName, input } of this.calls) {
      yield { type: 'call', id: toolCallId || null, name: toolName, args: parseArguments(input) };
    }
    const calls = this.calls.map(({ providerMetadata }) => ({ metadata: providerMetadata }));
    if (this.reasoning.length === 0 && !calls.some(({ metadata }) => metadata)) return;
    // The round trip drops undefined fields, which an event cannot hold.
    const opaque: Json = JSON.parse(JSON.stringify({ source, reasoning: this.reasoning, calls }));
    yield { type: 'opaque', opaque };
  }
}

function parseArguments(input: string): Json {
  if (input.trim() === '') return {};
  try {
    return JSON.parse(input) ?? {};
  } catch {
    return input;
  }
}
