import type { Json } from '../../core/json';
import { HOME, nameOf, parentOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';

type Nodes = ReadonlyMap<string, FileNode>;

const PLACEHOLDER = /^(?:\/home\/user(?:name)?|\/path\/to)(?=\/|$)/;

/** The arguments that name files. `tables` holds a path for each name. */
const PATH_ARGUMENTS = new Set(['path', 'from', 'to', 'table', 'tables', 'save_as']);

/** A guess at another folder is safe only where the file is merely read. */
const READ_ARGUMENTS: Record<string, string> = {
  read_file: 'path',
  describe_table: 'path',
  query_table: 'tables',
  make_chart: 'table',
};

/** Mends a path that does not exist, unless its folder is in the goal. */
export function withRealPaths(tool: string, args: Json, goal: string, nodes: Nodes): Json {
  const mend = (value: Json, isRead: boolean): Json => {
    if (typeof value !== 'string') return mapFields(value, (field) => mend(field, isRead));
    const written = withoutPlaceholder(value, goal, nodes);
    const path = absolute(written);
    const folder = parentOf(path);
    if (nodes.has(path) || goal.includes(`${nameOf(folder)}/`)) return written;
    const name = nameOf(path);
    const real = onlyNode(nodes, (node) => node.path.toLowerCase() === folder.toLowerCase());
    const recased = real && real !== folder ? `${real}/${name}` : written;
    if (!isRead || goal.includes(nameOf(real ?? folder))) return recased;
    return onlyNode(nodes, (node) => node.kind === 'file' && nameOf(node.path) === name) ?? recased;
  };
  return mapFields(args, (value, name) =>
    PATH_ARGUMENTS.has(name) ? mend(value, READ_ARGUMENTS[tool] === name) : value,
  );
}

/** The path of the one node that fits. */
export function onlyNode(nodes: Nodes, fits: (node: FileNode) => boolean): string | undefined {
  const [first, second] = [...nodes.values()].filter(fits);
  return second ? undefined : first?.path;
}

/** A folder from the model's training, such as /home/user, means Home. */
function withoutPlaceholder(path: string, goal: string, nodes: Nodes): string {
  const folder = PLACEHOLDER.exec(path)?.[0];
  if (folder === undefined || nodes.has(folder)) return path;
  return goal.includes(folder.replace(HOME, '')) ? path : path.replace(folder, HOME);
}

/** Unlike `resolvePath`, it refuses nothing: the tool does that. */
function absolute(path: string): string {
  return path.startsWith('/') ? path : `${HOME}/${path.replace(/^[~.](?:\/|$)/, '')}`;
}

function mapFields(value: Json, change: (field: Json, name: string) => Json): Json {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, change(field, name)]),
  );
}
