import type { ProgramHost } from '../../../core/sandbox';
import { countOf, formatSize } from '../../../core/wording';
import {
  type LeftEntry,
  MAX_NEW_ENTRIES,
  MAX_OUTCOME_LENGTH,
  MAX_STDERR_LENGTH,
  MAX_STDOUT_LENGTH,
  MAX_WRITTEN_BYTES,
  NO_FINDINGS,
  type Outcome,
  type ScriptJob,
  type ScriptReply,
} from './contract';
import { Output, shorten } from './output';

/** What one run prints, reads and uses up, in whichever language. */
export class ScriptRun {
  readonly stdout = new Output(MAX_STDOUT_LENGTH);
  readonly stderr = new Output(MAX_STDERR_LENGTH);
  private readonly opened = new Set<string>();
  private bytesHeld = 0;
  private entriesMade = 0;
  private brokenLimit: string | null = null;

  private constructor(
    readonly job: ScriptJob,
    private readonly contents: Map<string, Uint8Array>,
  ) {}

  static async load(job: ScriptJob, host: ProgramHost): Promise<ScriptRun> {
    const contents = new Map<string, Uint8Array>();
    await Promise.all(
      job.drive.map(async ({ path, kind, size, hash }) => {
        if (kind === 'file' && size === 0) contents.set(path, new Uint8Array());
        else if (hash !== null) contents.set(path, await host.readBlob(hash));
      }),
    );
    return new ScriptRun(job, contents);
  }

  /** Records that the code needs a file's content, and gives it if it was loaded. */
  open(origin: string): Uint8Array | undefined {
    this.opened.add(origin);
    return this.contents.get(origin);
  }

  /** False when there is no room for that many more written bytes. A negative count frees room. */
  claimBytes(count: number): boolean {
    if (this.bytesHeld + count > MAX_WRITTEN_BYTES) {
      this.brokenLimit = `One run can write at most ${formatSize(MAX_WRITTEN_BYTES)}.`;
      return false;
    }
    this.bytesHeld += count;
    return true;
  }

  claimEntry(): boolean {
    if (++this.entriesMade <= MAX_NEW_ENTRIES) return true;
    this.brokenLimit = `One run can make at most ${countOf(MAX_NEW_ENTRIES, 'file')} and folders.`;
    return false;
  }

  reply(outcome: Outcome, listDrive: () => LeftEntry[]): ScriptReply {
    // Code that swallowed a full disk's error would otherwise leave files cut short.
    const causes = [outcome.error, this.brokenLimit].filter((cause) => cause !== null);
    const error = causes.length > 0 ? shorten(causes.join('\n'), MAX_OUTCOME_LENGTH) : null;
    const result = error === null ? outcome.result : null;
    return {
      stdout: this.stdout.toString(),
      stderr: this.stderr.toString(),
      result: result === null ? null : shorten(result, MAX_OUTCOME_LENGTH),
      error,
      opened: [...this.opened],
      missing: [...this.opened].filter((origin) => !this.contents.has(origin)),
      drive: error === null ? listDrive() : [],
      findings: outcome.findings ?? NO_FINDINGS,
    };
  }
}
