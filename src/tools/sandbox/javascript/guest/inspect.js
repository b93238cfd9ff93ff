/** Deeper than this, a printed value is noise. */
const MAX_DEPTH = 8;

/** @type {(value: object, show: (item: unknown) => string) => string} */
function inspectObject(value, show) {
  if (value instanceof Map) {
    const pairs = [...value].map(([key, item]) => `${show(key)} => ${show(item)}`);
    return `Map(${value.size}) { ${pairs.join(', ')} }`;
  }
  if (value instanceof Set) return `Set(${value.size}) { ${[...value].map(show).join(', ')} }`;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {unknown[]} */ (value), show).join(', ')}]`;
  }
  const fields = Object.entries(value).map(
    ([key, item]) => `${/^[a-z_$][\w$]*$/i.test(key) ? key : JSON.stringify(key)}: ${show(item)}`,
  );
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** @type {(value: unknown, parents?: object[]) => string} */
export function inspect(value, parents = []) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `[Function ${value.name || '(anonymous)'}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
  if (value instanceof Promise) return '[Promise]';
  if (parents.includes(value)) return '[Circular]';
  if (parents.length >= MAX_DEPTH) return '[…]';
  return inspectObject(value, (item) => inspect(item, [...parents, value]));
}

/** @type {(value: unknown) => string} */
function plain(value) {
  return typeof value === 'string' ? value : inspect(value);
}

/**
 * As `console.log` prints its arguments.
 * @type {(values: unknown[]) => string}
 */
export function formatLine(values) {
  const rest = values.map(plain);
  if (typeof values[0] !== 'string') return `${rest.join(' ')}\n`;
  const filled = rest.shift()?.replace(/%[sdfoO]/g, (mark) => rest.shift() ?? mark);
  return `${[filled, ...rest].join(' ')}\n`;
}
