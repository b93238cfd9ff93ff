import type { Json } from '../../../core/json';
import type { ToolSpec } from '../../../core/tool';
import type { JsonSchema } from '../engine';

/** `{"tool": name, "args": {…}}` for one of the tools, or `{"say": text}`. */
export function actionSchema(tools: readonly ToolSpec[]): JsonSchema {
  const calls = tools.map(({ name, parameters }) =>
    exactly({ tool: { const: name }, args: shapeOf(parameters) }),
  );
  return { anyOf: [...calls, exactly({ say: { type: 'string' } })] };
}

export function asSchema(value: Json | undefined): JsonSchema {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

function exactly(properties: JsonSchema): JsonSchema {
  return {
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

/**
 * Keeps only the structure. The grammar compilers disagree on patterns, formats and bounds, some of
 * which ban escapes or make a huge grammar, and the runtime checks all of those anyway.
 */
function shapeOf(value: Json | undefined): JsonSchema {
  const schema = asSchema(value);
  const choices = listOf(schema.anyOf ?? schema.oneOf);
  if (choices.length > 0) return { anyOf: choices.map(shapeOf) };
  if (Array.isArray(schema.type))
    return { anyOf: schema.type.map((type) => shapeOf({ ...schema, type })) };
  if (schema.const !== undefined) return { const: schema.const };
  if (schema.enum) return { enum: schema.enum };
  if (schema.type === 'object') return objectShapeOf(schema);
  if (schema.type === 'array')
    return { type: 'array', items: shapeOf(schema.items), minItems: schema.minItems ? 1 : 0 };
  if (schema.type) return { type: schema.type };
  return { anyOf: ANY_VALUE };
}

const ANY_ITEM: JsonSchema[] = [
  ...['string', 'number', 'boolean', 'null'].map((type) => ({ type })),
  { type: 'object', additionalProperties: true },
];

/** Spelled out, so that nothing rests on how a compiler reads an empty schema. */
const ANY_VALUE: JsonSchema[] = [...ANY_ITEM, { type: 'array', items: { anyOf: ANY_ITEM } }];

function objectShapeOf({ properties, required, additionalProperties }: JsonSchema): JsonSchema {
  const isOpen = properties === undefined || Boolean(additionalProperties);
  const fields = Object.entries(asSchema(properties)).map(([key, field]) => [key, shapeOf(field)]);
  return {
    type: 'object',
    properties: Object.fromEntries(fields),
    required: listOf(required),
    additionalProperties: isOpen && shapeOf(additionalProperties),
  };
}
