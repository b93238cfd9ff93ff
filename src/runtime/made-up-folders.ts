import type { Json } from '../core/json';
import { HOME } from '../core/paths';
import type { FileNode } from '../core/schemas/files';

const PLACEHOLDER = /^(?:\/home\/user(?:name)?|\/path\/to)(?=\/|$)/;

/** The arguments that name files. `tables` holds a path for each name. */
const PATH_ARGUMENTS = new Set(['path', 'from', 'to', 'table', 'tables', 'save_as']);

/**
 * A small model puts real names under a folder from its training, such as /home/user, and keeps to
 * it when told the right path. Such a folder means Home, unless it exists or the goal names it.
 */
export function withoutMadeUpFolders(
  args: Json,
  goal: string,
  nodes: ReadonlyMap<string, FileNode>,
): Json {
  const mend = (value: Json): Json => {
    if (typeof value !== 'string') return mapFields(value, mend);
    const folder = PLACEHOLDER.exec(value)?.[0];
    if (folder === undefined || nodes.has(folder)) return value;
    return goal.includes(folder.replace(HOME, '')) ? value : value.replace(folder, HOME);
  };
  return mapFields(args, (value, name) => (PATH_ARGUMENTS.has(name) ? mend(value) : value));
}

function mapFields(value: Json, change: (field: Json, name: string) => Json): Json {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, change(field, name)]),
  );
}
