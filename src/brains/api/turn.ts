import type {
  LanguageModelV3StreamPart,
  LanguageModelV3ToolCall,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import { z } from 'zod';
import type { CompletionPart } from '../../core/brain';
import type { Json } from '../../core/json';
import { metadataSchema } from './keepsake';

const closingSchema = z.object({
  /** The provider's own figure for this turn. */
  dollars: z.number().optional(),
  /** Goes back with the message as a whole. */
  message: metadataSchema,
});
type Closing = z.infer<typeof closingSchema>;

/** How a provider adds, to a stream's `finish` part, what the SDK has no place for. */
export function closingMetadata(closing: Closing): SharedV3ProviderMetadata {
  return { atrium: closing };
}

export function readClosing(metadata: SharedV3ProviderMetadata | undefined): Closing {
  return closingSchema.parse(metadata?.atrium ?? {});
}

interface OpenBlock {
  type: 'reasoning' | 'text' | 'call';
  text: string;
  metadata?: SharedV3ProviderMetadata | undefined;
}

type BlockPart = Extract<LanguageModelV3StreamPart, { type: `${'text' | 'reasoning'}-${string}` }>;

/** Gathers what may be passed on only once the answer is known to be whole. */
export class Turn {
  private readonly calls: LanguageModelV3ToolCall[] = [];
  private readonly blocks: OpenBlock[] = [];
  private readonly blocksById = new Map<string, OpenBlock>();

  get hasCalls(): boolean {
    return this.calls.length > 0;
  }

  add(part: LanguageModelV3StreamPart): void {
    if (isBlockPart(part)) this.extend(part);
    if (part.type !== 'tool-call') return;
    this.calls.push(part);
    this.blocks.push({ type: 'call', text: '', metadata: part.providerMetadata });
  }

  *parts(source: string, metadata: Closing['message']): Generator<CompletionPart> {
    for (const { toolCallId, toolName, input } of this.calls) {
      yield { type: 'call', id: toolCallId || null, name: toolName, args: parseArguments(input) };
    }
    if (!metadata && this.blocks.every((block) => block.type === 'text' && !block.metadata)) return;
    const blocks = this.blocks.map(({ text, ...block }) => ({
      ...block,
      ...(block.type === 'reasoning' && { text }),
      ...(block.type === 'text' && { length: text.length }),
    }));
    // The round trip drops undefined fields, which an event cannot hold.
    yield { type: 'opaque', opaque: JSON.parse(JSON.stringify({ source, blocks, metadata })) };
  }

  private extend(part: BlockPart): void {
    const type = part.type.startsWith('text') ? 'text' : 'reasoning';
    const id = `${type} ${part.id}`;
    let block = this.blocksById.get(id);
    if (!block || part.type.endsWith('start')) {
      block = { type, text: '' };
      this.blocks.push(block);
      this.blocksById.set(id, block);
    }
    if ('delta' in part) block.text += part.delta;
    block.metadata = part.providerMetadata ?? block.metadata;
  }
}

function isBlockPart(part: LanguageModelV3StreamPart): part is BlockPart {
  return /^(text|reasoning)-/.test(part.type);
}

function parseArguments(input: string): Json {
  if (input.trim() === '') return {};
  try {
    return JSON.parse(input) ?? {};
  } catch {
    return input;
  }
}
