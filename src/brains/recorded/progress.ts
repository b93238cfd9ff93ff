// What this run's calls have given so far, by whichever agent.

import { decodeJson } from '../../core/json';
import type { MissionState } from '../../core/mission/state';
import { extensionOf } from '../../core/paths';
import type { ToolOutput } from '../../core/tool';
import type { Call } from '../simulated/replay';
import { isDocument } from './binding';
import { isCode } from './recipe';

export interface Done {
  output: ToolOutput;
  /** The files that it left. A document or text file that code wrote comes with its text. */
  files: Map<string, string | null>;
}

/** Only a cache: all of it is read from the mission's log. */
export class Progress {
  private readonly done = new Map<string, Done>();
  private readonly read = new Set<string>();

  constructor(
    private readonly state: MissionState,
    private readonly readBlob: (hash: string) => Promise<Uint8Array>,
  ) {}

  async catchUp(): Promise<void> {
    for (const { id, name, args, result } of [...this.state.calls.values()]) {
      if (result?.status !== 'ok' || this.read.has(id)) continue;
      const files: Done['files'] = new Map();
      for (const { after } of result.changes) {
        if (!after?.hash) continue;
        const isText =
          isCode({ name }) && (isDocument(after.path) || extensionOf(after.path) === 'txt');
        files.set(
          after.path,
          isText ? new TextDecoder().decode(await this.readBlob(after.hash)) : null,
        );
      }
      const output = decodeJson<ToolOutput>(await this.readBlob(result.output));
      this.done.set(keyOf({ name, args } as Call), { output, files });
      this.read.add(id);
    }
  }

  /** The latest result of such a call. */
  of(call: Call): Done | undefined {
    return this.done.get(keyOf(call));
  }

  hasMade(path: string): boolean {
    return [...this.state.calls.values()].some(({ result }) =>
      result?.changes.some(({ after }) => after?.path === path),
    );
  }
}

function keyOf({ name, args }: Call): string {
  return JSON.stringify([name, Object.entries(args ?? {}).sort()]);
}
