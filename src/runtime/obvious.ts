import { HOME } from '../core/paths';
import type { FileNode } from '../core/schemas/files';

const COMMANDS: [pattern: RegExp, kind: FileNode['kind']][] = [
  [/^(?:list|ls)(?: (?:the )?files in)? (.+)$/i, 'folder'],
  [/^cat (.+)$/i, 'file'],
  [/^show (?:me )?(.+\.(?:md|txt))$/i, 'file'],
];

/**
 * True for a goal with one reading, which changes nothing and names something that exists.
 * The built-in brain answers it at once and at no cost, whichever brain is chosen.
 */
export function isObviousCommand(goal: string, nodes: ReadonlyMap<string, FileNode>): boolean {
  return COMMANDS.some(([pattern, kind]) => {
    const written = pattern.exec(goal)?.[1];
    if (written === undefined) return false;
    const path = `${HOME}/${written.replace(/^(?:~|\/home)(?:\/|$)/, '')}`.replace(/\/$/, '');
    return nodes.get(path.normalize('NFC'))?.kind === kind;
  });
}
