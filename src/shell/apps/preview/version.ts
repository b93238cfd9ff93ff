import type { FileNode } from '../../../core/schemas/files';

/** All that a preview needs of a file, be it the workspace's or one that a mission recorded. */
export type FileVersion = Pick<FileNode, 'path' | 'hash' | 'size'>;
