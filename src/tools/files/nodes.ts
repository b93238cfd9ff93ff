import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files';
import { displayPath, nameOf } from '../../core/paths';
import type { FileNode } from '../../core/schemas/files';
import type { ListedFile } from '../../core/tool';

export function findNode(files: Files, path: string): FileNode {
  // For a missing path, `markRead` throws the file system's own refusal, which suggests a near name.
  return files.stat(path) ?? files.markRead(path);
}

export function findFile(files: Files, path: string): FileNode {
  const node = findNode(files, path);
  if (node.kind === 'file') return node;
  throw new Refusal(`${displayPath(node.path)} is a folder. See what it holds with list_dir.`);
}

export function findFolder(files: Files, path: string): FileNode {
  const node = findNode(files, path);
  if (node.kind === 'folder') return node;
  throw new Refusal(`${displayPath(node.path)} is a file, not a folder. Open it with read_file.`);
}

/** The node itself if it is a file, else all the files below it. */
export function filesAt(files: Files, node: FileNode): FileNode[] {
  return node.kind === 'file'
    ? [node]
    : files.walk(node.path).filter(({ kind }) => kind === 'file');
}

export function toListedFile({ path, kind, size }: FileNode): ListedFile {
  return { path, name: nameOf(path), kind, size };
}
