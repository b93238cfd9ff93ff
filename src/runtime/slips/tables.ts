import { z } from 'zod';
import type { Json } from '../../core/json';
import { extensionOf, nameOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import { READABLE_TABLE_EXTENSIONS } from '../../core/tables';
import { onlyNode } from './paths';

/** A text in single quotes is matched first, so that a FROM inside it is left alone. */
const SOURCE = /'[^']*'|\b(FROM|JOIN)\s+('[^']+'|"[^"]+"|`[^`]+`|[^\s,;()]+)/gi;

const undeclaredSchema = z.looseObject({ sql: z.string(), tables: z.undefined().optional() });

/** `FROM sales.csv` or `FROM sales`, with no `tables`, means the one table file of that name. */
export function withTablesDeclared(args: Json, nodes: ReadonlyMap<string, FileNode>): Json {
  const query = undeclaredSchema.safeParse(args).data;
  if (!query) return args;
  const tables: Record<string, string> = {};
  const sql = query.sql.replace(SOURCE, (whole, keyword?: string, source: string = '') => {
    if (!keyword) return whole;
    const written = plain(nameOf(source.replace(/^['"`]|['"`]$/g, '')));
    const path = onlyNode(nodes, (node) => namesOf(node).includes(written));
    if (!path) return whole;
    const name = plain(stemOf(path));
    // Two files of one stem would silently become one table.
    if (Object.hasOwn(tables, name) && tables[name] !== path) return whole;
    tables[name] = path;
    return `${keyword} "${name}"`;
  });
  return Object.keys(tables).length > 0 ? ({ ...query, sql, tables } as Json) : args;
}

function namesOf({ kind, path }: FileNode): string[] {
  const isTable = READABLE_TABLE_EXTENSIONS.some((extension) => extension === extensionOf(path));
  return kind === 'file' && isTable ? [plain(nameOf(path)), plain(stemOf(path))] : [];
}

function stemOf(path: string): string {
  return nameOf(path).replace(/\.[^.]*$/, '');
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '_');
}
