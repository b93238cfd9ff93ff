import type { JSONSchema7, JSONSchema7Definition } from '@ai-sdk/provider';

/**
 * The same schema in the keywords that every provider reads. The runtime checks each call against the
 * original, so a limit that is left out here still holds.
 */
export function toPortableSchema(schema: JSONSchema7): JSONSchema7 {
  const { $schema: _, propertyNames: __, const: only, oneOf, ...portable } = schema;
  const { properties, items, anyOf = oneOf, additionalProperties: others } = portable;
  if (only !== undefined) portable.enum = [only];
  if (anyOf) portable.anyOf = anyOf.map(convert);
  if (items) portable.items = Array.isArray(items) ? items.map(convert) : convert(items);
  if (others) portable.additionalProperties = isEmpty(others) || convert(others);
  if (properties) {
    portable.properties = Object.fromEntries(
      Object.entries(properties).map(([name, property]) => [name, convert(property)]),
    );
  }
  // zod gives every integer these bounds, which only cost tokens.
  if (portable.minimum === Number.MIN_SAFE_INTEGER) delete portable.minimum;
  if (portable.maximum === Number.MAX_SAFE_INTEGER) delete portable.maximum;
  return portable;
}

function convert(definition: JSONSchema7Definition): JSONSchema7Definition {
  return typeof definition === 'boolean' ? definition : toPortableSchema(definition);
}

function isEmpty(definition: JSONSchema7Definition): boolean {
  return Object.keys(definition).length === 0;
}
