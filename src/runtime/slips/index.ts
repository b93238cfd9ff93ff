// A small model makes the same slips in a call's arguments again and again, whatever an error tells
// it. Those with one clear meaning are mended before the call is logged, so the gate sees the result.

import type { ToolCall } from '../../core/brain';
import type { Json } from '../../core/json';
import type { FileNode } from '../../core/schemas/files';
import { withRealPaths } from './paths';
import { withTablesDeclared } from './tables';

export function withoutSlips(
  { name, args }: Pick<ToolCall, 'name' | 'args'>,
  goal: string,
  nodes: ReadonlyMap<string, FileNode>,
): Json {
  const mended = withRealPaths(name, args, goal, nodes);
  return name === 'query_table' ? withTablesDeclared(mended, nodes) : mended;
}
