import type { ProgramName } from '../../core/sandbox';

export interface ProgramEntry {
  /** Files under `node_modules/` that the build serves and that the program can read by base name. */
  assets: string[];
}

/** Each program's code is `<name>/program.ts`, built into one self-contained module. */
export const PROGRAMS: Record<ProgramName, ProgramEntry> = {
  python: { assets: [] },
  javascript: { assets: [] },
  tables: { assets: ['@duckdb/duckdb-wasm/dist/duckdb-eh.wasm'] },
  charts: { assets: [] },
};
