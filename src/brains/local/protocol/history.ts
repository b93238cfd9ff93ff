import type { CompletionRequest, Message } from '../../../core/brain';
import type { Json } from '../../../core/json';
import type { ChatMessage } from '../engine';
import instructions from './instructions.md?raw';
import { asSchema } from './schema';
import { listTools } from './tool-list';

/** The markers with which chat templates end a turn. A file that holds one must not end ours. */
const TURN_MARKER = /<(?=\|\w+\|>|(?:start|end)_of_turn>)/g;

/** Each request's chat begins with the last one's, byte for byte, so the engine reads only what is new. */
export function renderChat({ system, tools, messages }: CompletionRequest): ChatMessage[] {
  const toolList = tools.length > 0 ? `Tools:\n${listTools(tools)}` : '';
  const content = [system.trim(), toolList, instructions.trim()].filter(Boolean).join('\n\n');
  return messages.map(renderMessage).reduce(withMessage, [{ role: 'system', content }]);
}

/** Some templates refuse two messages in a row from one side. */
export function withMessage(chat: ChatMessage[], message: ChatMessage): ChatMessage[] {
  const last = chat.at(-1);
  if (last?.role !== message.role) return [...chat, message];
  return chat.with(-1, { ...last, content: `${last.content}\n\n${message.content}` });
}

/** The reply as the model spelled it, which is what the engine's cache holds. */
export function keepsakeOf(reply: string): Json {
  return { localReply: reply };
}

function renderMessage(message: Message): ChatMessage {
  const content = contentOf(message).replace(TURN_MARKER, '< ');
  const isAction = message.role === 'assistant' && !isEarlierAnswer(message);
  return { role: isAction ? 'assistant' : 'user', content };
}

/** Shown as a turn of its own, without the calls that led to it, a small model copies it and uses no tool. */
function isEarlierAnswer({ calls, opaque }: Extract<Message, { role: 'assistant' }>): boolean {
  return calls.length === 0 && asSchema(opaque).localReply === undefined;
}

function contentOf(message: Message): string {
  if (message.role === 'user') return message.text;
  if (message.role === 'tool') {
    const { name, status, text } = message;
    return status === 'ok'
      ? `Result of ${name}:\n${text}`
      : `${name} ${FAILURES[status]}:\n${text}`;
  }
  const { localReply } = asSchema(message.opaque);
  if (typeof localReply === 'string') return localReply;
  if (isEarlierAnswer(message)) return `(That was an earlier task. It ended: ${message.text})`;
  return message.calls.map(({ name, args }) => JSON.stringify({ tool: name, args })).join('\n');
}

const FAILURES = { failed: 'failed', rejected: 'was rejected', stopped: 'was stopped' };
