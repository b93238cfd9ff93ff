// The parts of Emscripten's in-memory file system that the drive hooks into. Pyodide leaves them untyped.

export interface MemoryFile {
  mode: number;
  mtime: number;
  contents: Uint8Array;
  usedBytes: number;
  /** One table, shared by every file. So is `stream_ops`. */
  node_ops: { setattr(node: MemoryFile, attributes: { size?: number }): void };
  stream_ops: {
    read: StreamOperation;
    mmap: StreamOperation;
    msync: StreamOperation;
    write(stream: Stream, buffer: Int8Array, offset: number, length: number, at: number): number;
  };
}

export interface MemoryFolder {
  mode: number;
  mtime: number;
  contents: Record<string, MemoryNode>;
  node_ops: {
    mknod(parent: MemoryFolder, name: string, mode: number, device: number): MemoryNode;
    rename(node: MemoryNode, parent: MemoryFolder, name: string): void;
    rmdir(parent: MemoryFolder, name: string): void;
    symlink(): never;
  };
}

export type MemoryNode = MemoryFile | MemoryFolder;

export interface Stream {
  node: MemoryFile;
}

type StreamOperation = (stream: Stream, ...rest: unknown[]) => unknown;

export interface MemoryFs {
  ErrnoError: new (errno: number) => Error;
  lookupPath(path: string): { node: MemoryNode };
  create(path: string): MemoryFile;
  rmdir(path: string): void;
}

export const FILE_MODE = 0o100666;
export const FOLDER_MODE = 0o040777;

/** Emscripten's numbers, which are not Linux's. */
export const ERRNO = { io: 29, noSpace: 51, notPermitted: 63 };

export function isFolder(node: MemoryNode): node is MemoryFolder {
  return (node.mode & 0o170000) === 0o040000;
}
