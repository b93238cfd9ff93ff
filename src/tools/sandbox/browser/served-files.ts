import type { ProgramName } from '../../../core/sandbox';

/** Addresses relative to the app's base. */
export interface ServedProgram {
  module: string;
  /** By base name. */
  assets: Record<string, string>;
}

export interface ServedFiles {
  relay: string;
  programs: Record<ProgramName, ServedProgram>;
}

/** Defined by `build/sandbox-plugin.ts`. */
declare const __SANDBOX_FILES__: ServedFiles;

export function servedFiles(): ServedFiles {
  return __SANDBOX_FILES__;
}
