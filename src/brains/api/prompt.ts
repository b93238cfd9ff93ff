import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  LanguageModelV3ToolCallPart,
} from '@ai-sdk/provider';
import type { CompletionRequest, Message, ToolCall } from '../../core/brain';
import type { Json } from '../../core/json';
import { type Keepsake, readKeepsake } from './keepsake';

export interface Recipient {
  /** Names the server and the model. */
  source: string;
  takesReasoning: boolean;
}

export function toCallOptions(
  { system, messages, tools }: CompletionRequest,
  recipient: Recipient,
): LanguageModelV3CallOptions {
  return {
    prompt: [
      { role: 'system', content: system },
      ...messages.map((message) => toModelMessage(message, recipient)),
    ],
    tools: tools.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters,
    })),
  };
}

function toModelMessage(message: Message, recipient: Recipient): LanguageModelV3Message {
  switch (message.role) {
    case 'user':
      return { role: 'user', content: [{ type: 'text', text: message.text }] };
    case 'assistant':
      return toAssistantMessage(message, recipient);
    case 'tool': {
      const { call: toolCallId, name: toolName, status, text } = message;
      // Chat Completions has no flag for a failed call, so the text must say it.
      const output =
        status === 'ok'
          ? ({ type: 'text', value: text } as const)
          : ({ type: 'error-text', value: `[${status}] ${text}` } as const);
      return { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] };
    }
  }
}

function toAssistantMessage(
  { text, calls, opaque }: Extract<Message, { role: 'assistant' }>,
  { source, takesReasoning }: Recipient,
): LanguageModelV3Message {
  const keepsake = readKeepsake(opaque, source);
  const reasoning = takesReasoning ? (keepsake?.reasoning ?? []) : [];
  return {
    role: 'assistant',
    content: [
      ...reasoning.map((block) => ({
        type: 'reasoning' as const,
        text: block.text,
        providerOptions: block.metadata,
      })),
      ...(text === '' ? [] : [{ type: 'text' as const, text }]),
      ...calls.map((call, index) => toCallPart(call, keepsake?.calls[index])),
    ],
  };
}

function toCallPart(
  { id, name, args }: ToolCall,
  kept: Keepsake['calls'][number] | undefined,
): LanguageModelV3ToolCallPart {
  return {
    type: 'tool-call',
    toolCallId: id,
    toolName: name,
    input: asObject(args),
    providerOptions: kept?.metadata,
  };
}

/** Servers parse past arguments as an object, so one malformed call would fail every later request. */
function asObject(args: Json): Json {
  const isObject = typeof args === 'object' && args !== null && !Array.isArray(args);
  return isObject ? args : { invalid_arguments: args };
}
