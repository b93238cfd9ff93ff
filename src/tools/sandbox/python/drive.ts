import { HOME, nameOf, parentOf } from '../../../core/paths';
import type { LeftEntry } from '../script/contract';
import type { ScriptRun } from '../script/run';
import {
  ERRNO,
  FILE_MODE,
  FOLDER_MODE,
  isFolder,
  type MemoryFile,
  type MemoryFolder,
  type MemoryFs,
  type MemoryNode,
} from './memory-fs';

/**
 * The workspace as Python's `/home`. It hooks the file system below Python, so that reads and
 * writes by C code, such as sqlite3's, are seen too. A file gets its content at its first use.
 */
export class Drive {
  private readonly home: MemoryFolder;
  private readonly origins = new Map<MemoryNode, string>();
  private readonly unfilled = new Map<MemoryFile, string>();
  /** The files that were written to, and how much of the run's allowance each holds. */
  private readonly written = new Map<MemoryFile, number>();

  constructor(
    private readonly fs: MemoryFs,
    private readonly run: ScriptRun,
  ) {
    fs.rmdir(`${HOME}/web_user`);
    this.home = fs.lookupPath(HOME).node as MemoryFolder;
    this.home.contents = Object.create(null);
    this.mount();
    // Any file leads to the operations that all files share, and Home may hold none.
    this.watchFiles(fs.create('/dev/shm/sample'));
    this.watchFolders();
    this.pinHome();
  }

  list(folder: MemoryFolder = this.home, folderPath: string = HOME): LeftEntry[] {
    return Object.entries(folder.contents).flatMap(([name, node]): LeftEntry[] => {
      const path = `${folderPath}/${name}`;
      const origin = this.origins.get(node) ?? null;
      if (isFolder(node)) {
        return [{ path, kind: 'folder', origin, bytes: null }, ...this.list(node, path)];
      }
      const isWritten = origin === null || this.written.has(node);
      const bytes = isWritten ? new Uint8Array(node.contents.subarray(0, node.usedBytes)) : null;
      return [{ path, kind: 'file', origin, bytes }];
    });
  }

  private mount(): void {
    const folders = new Map([[HOME, this.home]]);
    for (const { path, kind, size, modified } of this.run.job.drive) {
      const parent = folders.get(parentOf(path)) as MemoryFolder;
      const mode = kind === 'folder' ? FOLDER_MODE : FILE_MODE;
      const node = withSafeNames(parent.node_ops.mknod(parent, nameOf(path), mode, 0));
      node.mtime = modified;
      this.origins.set(node, path);
      if (isFolder(node)) {
        folders.set(path, node);
      } else {
        node.usedBytes = size;
        this.unfilled.set(node, path);
      }
    }
  }

  private fill(file: MemoryFile): void {
    const origin = this.unfilled.get(file);
    if (origin === undefined) return;
    const content = this.run.open(origin);
    if (!content) throw new this.fs.ErrnoError(ERRNO.io);
    file.contents = content;
    this.unfilled.delete(file);
  }

  private beginWrite(file: MemoryFile, newSize: number): void {
    // Emptying a file does not depend on what it held.
    if (newSize === 0) this.unfilled.delete(file);
    this.fill(file);
    if (!this.run.claimBytes(newSize - (this.written.get(file) ?? 0))) {
      throw new this.fs.ErrnoError(ERRNO.noSpace);
    }
    this.written.set(file, newSize);
  }

  private watchFiles({ node_ops: nodes, stream_ops: streams }: MemoryFile): void {
    const { setattr } = nodes;
    const original = { ...streams };
    nodes.setattr = (file, attributes): void => {
      if (attributes.size !== undefined) this.beginWrite(file, attributes.size);
      setattr(file, attributes);
    };
    streams.write = (stream, buffer, offset, length, at): number => {
      if (length > 0) this.beginWrite(stream.node, Math.max(stream.node.usedBytes, at + length));
      return original.write(stream, buffer, offset, length, at);
    };
    streams.msync = (stream, ...rest): unknown => {
      this.beginWrite(stream.node, stream.node.usedBytes);
      return original.msync(stream, ...rest);
    };
    for (const name of ['read', 'mmap'] as const) {
      streams[name] = (stream, ...rest): unknown => {
        this.fill(stream.node);
        return original[name](stream, ...rest);
      };
    }
  }

  /** What the code wrote to a second `/home` would be lost without a word. */
  private pinHome(): void {
    const folders = this.home.node_ops;
    const { rename, rmdir } = folders;
    folders.rename = (node, parent, name): void => {
      if (node === this.home || parent.contents[name] === this.home) this.forbid();
      rename(node, parent, name);
    };
    folders.rmdir = (parent, name): void => {
      if (parent.contents[name] === this.home) this.forbid();
      rmdir(parent, name);
    };
  }

  private forbid(): never {
    throw new this.fs.ErrnoError(ERRNO.notPermitted);
  }

  private watchFolders(): void {
    const folders = this.home.node_ops;
    const { mknod } = folders;
    folders.mknod = (...details): MemoryNode => {
      if (!this.run.claimEntry()) throw new this.fs.ErrnoError(ERRNO.noSpace);
      return withSafeNames(mknod(...details));
    };
    // The workspace has no links.
    folders.symlink = (): never => this.forbid();
  }
}

/** In a plain object, a file named `__proto__` would vanish and so count as deleted. */
function withSafeNames(node: MemoryNode): MemoryNode {
  if (isFolder(node)) node.contents = Object.create(null);
  return node;
}
