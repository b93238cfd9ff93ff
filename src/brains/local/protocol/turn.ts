import stringify from 'safe-stable-stringify';
import type { CompletionPart, CompletionRequest } from '../../../core/brain';
import { Refusal } from '../../../core/errors';
import type { Usage } from '../../../core/schemas/events';
import type { ToolSpec } from '../../../core/tool';
import {
  type ChatMessage,
  CONTEXT_TOKENS,
  type Ending,
  type Listener,
  type Prompt,
} from '../engine';
import { overflow } from '../failures';
import { keepsakeOf, renderChat, withMessage } from './history';
import { type Action, parseAction, saidSoFar } from './reply';
import { actionSchema } from './schema';

/** A page of text or a short program. A small model that goes on for longer is usually looping. */
export const MAX_REPLY_TOKENS = 1024;

/** One for each attempt. The first is all but greedy; a repair needs room to differ. */
const TEMPERATURES = [0.1, 0.4, 0.7];

export interface TurnPorts {
  generate(prompt: Prompt, onText: Listener['onText']): Promise<Ending>;
  emit(part: CompletionPart): void;
}

interface Repair {
  /** What the model is told. */
  advice: string;
  /** What the person is told, if no attempt is left. */
  complaint: string;
  /** The call that the model made again, which it sees before the advice. */
  repeated?: { reply: string; tool: string };
}

const TOO_LONG: Repair = {
  advice: 'Keep your reply short.',
  complaint:
    'The model’s replies ran past the longest that it may write. Ask for something shorter, or choose a larger brain.',
};

const UNUSABLE: Repair = {
  advice: 'Reply with one JSON object: a tool with its args, or "say" with your answer.',
  complaint: 'The model gave no usable reply. Try again, or choose a larger brain.',
};

/** Asks for one action, and emits it as a call or as the final text. */
export async function takeTurn(request: CompletionRequest, ports: TurnPorts): Promise<void> {
  let messages = renderChat(request);
  let tools = request.tools;
  let usage: Usage = { input: 0, output: 0, cached: 0 };
  let repair = UNUSABLE;
  for (const temperature of TEMPERATURES) {
    const prompt = {
      messages,
      schema: actionSchema(tools),
      maxTokens: MAX_REPLY_TOKENS,
      temperature,
    };
    const { reply, said, ending } = await streamReply(prompt, ports);
    usage = sumOf(usage, ending.usage);
    const action = parseAction(reply);
    const fault = faultOf(action, reply, ending, { ...request, tools });
    if (action && !fault) {
      if ('tool' in action)
        ports.emit({ type: 'call', id: null, name: action.tool, args: action.args });
      else if (action.say !== said)
        ports.emit({ type: 'text', text: action.say.slice(said.length) });
      ports.emit({ type: 'opaque', opaque: keepsakeOf(reply) });
      ports.emit({ type: 'usage', usage });
      return;
    }
    if (said !== '') ports.emit({ type: 'restart' });
    // Advice comes first, since the tool may be the right one with other arguments.
    if (repair.repeated) tools = without(tools, fault?.repeated?.tool);
    repair = fault ?? UNUSABLE;
    messages = withAdvice(messages, repair);
  }
  throw new Refusal(repair.complaint);
}

async function streamReply(
  prompt: Prompt,
  { generate, emit }: TurnPorts,
): Promise<{ reply: string; said: string; ending: Ending }> {
  let reply = '';
  let said = '';
  const ending = await generate(prompt, (text) => {
    reply += text;
    const fresh = saidSoFar(reply).slice(said.length);
    said += fresh;
    if (fresh !== '') emit({ type: 'text', text: fresh });
  });
  return { reply, said, ending };
}

function faultOf(
  action: Action | null,
  reply: string,
  { isCut, usage }: Ending,
  { messages, tools }: CompletionRequest,
): Repair | null {
  if (!action && isCut && usage.input + MAX_REPLY_TOKENS > CONTEXT_TOKENS) throw overflow();
  if (!action) return isCut ? TOO_LONG : UNUSABLE;
  if ('say' in action) return null;
  if (!tools.some(({ name }) => name === action.tool)) return UNUSABLE;
  const [lastTurn, lastResult] = messages.slice(-2);
  const isRepeat =
    lastTurn?.role === 'assistant' &&
    lastTurn.calls.some(
      ({ name, args }) => name === action.tool && stringify(args) === stringify(action.args),
    );
  if (!isRepeat || lastResult?.role !== 'tool') return null;
  const repeated = { reply, tool: action.tool };
  return lastResult.status === 'ok'
    ? {
        ...UNUSABLE,
        repeated,
        advice: 'That is done, and its result is above. Answer with "say", or take the next step.',
      }
    : {
        ...UNUSABLE,
        repeated,
        advice: 'That did not work before. Try another way, or explain with "say".',
      };
}

function withAdvice(chat: ChatMessage[], { advice, repeated }: Repair): ChatMessage[] {
  const seen = repeated ? withMessage(chat, { role: 'assistant', content: repeated.reply }) : chat;
  return withMessage(seen, { role: 'user', content: advice });
}

function without(tools: ToolSpec[], banned: string | undefined): ToolSpec[] {
  return tools.filter(({ name }) => name !== banned);
}

function sumOf(total: Usage, { input, output, cached = 0 }: Usage): Usage {
  return {
    input: total.input + input,
    output: total.output + output,
    cached: (total.cached ?? 0) + cached,
  };
}
