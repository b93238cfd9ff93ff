import { createContext, use, useMemo } from 'react';
import type { FileHistory } from '../../core/replay/file-history';
import { openPath, openRecordedFile } from '../state/navigation';
import { useFiles } from '../state/workspace';

/** One mission's files at one moment. */
export interface Recording {
  mission: string;
  seq: number;
  /** Null until the mission's events have arrived. */
  history: FileHistory | null;
}

/** Whose files a path names. Null is the workspace. */
export const FileScope = createContext<Recording | null>(null);

export interface ScopedFiles {
  /** Null for a folder, and undefined where there is nothing. */
  hashOf(path: string): string | null | undefined;
  open(path: string): void;
  source: 'workspace' | 'mission' | 'loading';
}

/** The files that the paths shown here stand for. */
export function useScopedFiles(): ScopedFiles {
  const recording = use(FileScope);
  const workspace = useFiles();
  return useMemo((): ScopedFiles => {
    if (!recording) {
      return { hashOf: (path) => workspace.get(path)?.hash, open: openPath, source: 'workspace' };
    }
    const { mission, seq, history } = recording;
    return {
      hashOf: (path) => history?.find(path, seq)?.hash,
      open: (path) => openRecordedFile({ mission, seq, path }),
      source: history ? 'mission' : 'loading',
    };
  }, [recording, workspace]);
}
