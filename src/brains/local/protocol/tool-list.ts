import type { Json } from '../../../core/json';
import type { ToolSpec } from '../../../core/tool';
import type { JsonSchema } from '../engine';
import { asSchema, listOf } from './schema';

/** A processor reads a few tokens a second, so each tool gets only its opening sentences. */
const MAX_DESCRIPTION_CHARS = 160;

/** One line a tool: `- read_file {path, limit?: integer}: Read a text file.` Text needs no type. */
export function listTools(tools: readonly ToolSpec[]): string {
  return tools.map(describeTool).join('\n');
}

function describeTool({ name, parameters, description }: ToolSpec): string {
  const heading = `- ${name} ${typeOf(parameters)}:`;
  return [heading, openingOf(description), ...notesOn(parameters)].join(' ');
}

/** A name explains a plain argument, but not the keys of a required object. */
function notesOn({ properties, required }: JsonSchema): string[] {
  return listOf(required).flatMap((key) => {
    const { type, description } = asSchema(asSchema(properties)[String(key)]);
    return type === 'object' && description ? [`${key}: ${description}`] : [];
  });
}

function openingOf(description: string): string {
  const [first = '', ...rest] = description.replace(/\s+/g, ' ').split(/(?<=\.) (?=[A-Z])/);
  let opening = first;
  for (const sentence of rest) {
    if (opening.length + sentence.length >= MAX_DESCRIPTION_CHARS) break;
    opening += ` ${sentence}`;
  }
  return opening;
}

function typeOf(value: Json | undefined): string {
  const schema = asSchema(value);
  const choices = listOf(schema.anyOf ?? schema.oneOf);
  if (choices.length > 0) return choices.map(typeOf).join('|');
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum)
    return listOf(schema.enum)
      .map((option) => JSON.stringify(option))
      .join('|');
  if (schema.type === 'array') return `[${typeOf(schema.items)}]`;
  if (schema.type !== 'object') return [schema.type ?? 'any'].flat().join('|');
  if (!schema.properties) return `{<name>: ${typeOf(schema.additionalProperties)}}`;
  const required = listOf(schema.required);
  const fields = Object.entries(asSchema(schema.properties)).map(([key, field]) => {
    const type = typeOf(field);
    return `${key}${required.includes(key) ? '' : '?'}${type === 'string' ? '' : `: ${type}`}`;
  });
  return `{${fields.join(', ')}}`;
}
