import type { LanguageModelV3FilePart, LanguageModelV3Message } from '@ai-sdk/provider';
import { toBase64 } from '@exodus/bytes/base64.js';

type Part = Exclude<LanguageModelV3Message['content'], string>[number];

export function toOllamaMessages(message: LanguageModelV3Message): object[] {
  if (message.role === 'system') return [{ role: 'system', content: message.content }];
  const parts: Part[] = message.content;
  if (message.role === 'tool') {
    return partsOfType(parts, 'tool-result').map(({ toolCallId, toolName, output }) => ({
      role: 'tool',
      tool_call_id: toolCallId,
      tool_name: toolName,
      content: 'value' in output ? output.value : '',
    }));
  }
  const thinking = joinText(partsOfType(parts, 'reasoning'));
  const images = partsOfType(parts, 'file').map(encodeImage);
  const calls = partsOfType(parts, 'tool-call').map(({ toolCallId, toolName, input }, index) => ({
    id: toolCallId,
    function: { index, name: toolName, arguments: input },
  }));
  return [
    {
      role: message.role,
      content: joinText(partsOfType(parts, 'text')),
      ...(thinking !== '' && { thinking }),
      ...(images.length > 0 && { images }),
      ...(calls.length > 0 && { tool_calls: calls }),
    },
  ];
}

function partsOfType<Type extends Part['type']>(
  parts: Part[],
  type: Type,
): Extract<Part, { type: Type }>[] {
  return parts.filter((part): part is Extract<Part, { type: Type }> => part.type === type);
}

function joinText(parts: { text: string }[]): string {
  return parts.map(({ text }) => text).join('');
}

function encodeImage({ data }: LanguageModelV3FilePart): string {
  return data instanceof Uint8Array ? toBase64(new Uint8Array(data)) : String(data);
}
