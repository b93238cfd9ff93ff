// Which of a mission's calls made its result: those that succeeded, were not undone, and were not
// replaced by a later try. Each of the rest that mattered gets a sentence.

import { resolveOrNull } from '../../brains/recorded/binding';
import { type Args, isCode, type RecordedCall } from '../../brains/recorded/recipe';
import { Refusal } from '../../core/errors';
import { decodeJson } from '../../core/json';
import { COMPUTING_TOOLS } from '../../core/mission/repeatable';
import type { CallState, MissionState } from '../../core/mission/state';
import { displayPath } from '../../core/paths';
import type { EventOf } from '../../core/schemas/events';
import type { FileRead } from '../../core/schemas/files';
import type { ToolOutput } from '../../core/tool';
import type { CodeData } from '../../core/tool-data';
import type { RuntimePorts } from '../../runtime/ports';

export interface Finished extends CallState {
  args: Args;
  result: EventOf<'tool.result'>;
  output: ToolOutput;
}

export interface Standing extends Omit<RecordedCall, 'staleBecause' | 'hadFigures' | 'table'> {
  source: Finished;
  /** The versions that it read of files that the mission had not made. */
  inputs: FileRead[];
}

const STEERING = /^(submit_plan|send_back|pass_review|report_failure|tool_search)$/;
/** Where a result that was too long for its model was put. */
export const OVERFLOW = /\/results\/\w+-[0-9a-f]{8}\.txt$/;

export async function finishedCalls(
  state: MissionState,
  runtime: RuntimePorts,
): Promise<Finished[]> {
  const finished: Finished[] = [];
  for (const call of state.calls.values()) {
    const { result, name } = call;
    if (result?.status !== 'ok' || STEERING.test(name)) continue;
    const output = decodeJson<ToolOutput>(await runtime.readBlob(result.output));
    finished.push({ ...call, args: (call.args ?? {}) as Args, result, output });
  }
  return finished.sort((left, right) => left.result.seq - right.result.seq);
}

export async function standingCalls(
  state: MissionState,
  finished: Finished[],
  runtime: RuntimePorts,
): Promise<{ calls: Standing[]; leftOut: string[] }> {
  // Undoing a whole mission tidies up. Undoing one call corrects it.
  const isAllUndone = finished.every(({ undone, result }) => undone || result.changes.length === 0);
  const calls: Standing[] = [];
  const leftOut = new Set<string>();
  const own = new Set<string>();
  const deleted = new Set<string>();
  for (const source of finished.filter(({ undone }) => isAllUndone || !undone)) {
    const { name, args, result } = source;
    const { changes } = result;
    const files = changes.flatMap(({ after }) =>
      after?.hash && !OVERFLOW.test(after.path) ? after : [],
    );
    const foreign = changes.flatMap(({ before }) =>
      before && !own.has(before.path) ? before : [],
    );
    const from = changes.flatMap(({ before }) => (before?.hash ? before.path : []));
    const keep = (call: Pick<Standing, 'name' | 'args'>, reads: string[]): void => {
      const writes = files.map(({ path }) => path);
      const folders = changes.flatMap(({ before, after }) =>
        !before && after?.kind === 'folder' ? after.path : [],
      );
      const figures = isCode(source) ? ((source.output.data as CodeData).figures ?? []) : [];
      const inputs = result.reads.filter(({ path }) => reads.includes(path) && !own.has(path));
      calls.push({ ...call, seq: result.seq, reads, writes, folders, figures, inputs, source });
      for (const path of [...writes, ...folders]) own.add(path);
      for (const path of writes) deleted.delete(path);
    };
    const read = result.reads.map(({ path }) => path);
    const [file] = files;
    if (name === 'ask_user') {
      leftOut.add('Its questions are not asked again: your earlier answers still hold.');
    } else if (!runtime.tools.get(name)?.isContained) {
      leftOut.add(
        `Its ${name} call reaches outside the workspace and is not repeated, so what it gave is not renewed.`,
      );
    } else if (COMPUTING_TOOLS.includes(name) || name === 'write_file') {
      const touched = foreign.find(
        ({ path }) => read.includes(path) || !files.some((each) => each.path === path),
      );
      if (touched && name !== 'write_file') throw inPlace(touched.path);
      keep({ name, args }, name === 'write_file' ? [] : read);
    } else if (foreign[0]) {
      const what = name === 'delete' ? 'deletion' : name === 'move' ? 'move' : 'edit';
      leftOut.add(
        `Its ${what} of ${displayPath(foreign[0].path)} is not repeated: running again changes none of your files.`,
      );
    } else if (name === 'edit_file' && file?.hash) {
      // A marked text no longer has the passage that an edit looks for.
      const content = new TextDecoder().decode(await runtime.readBlob(file.hash));
      keep({ name: 'write_file', args: { path: file.path, content } }, []);
    } else if (
      name === 'copy' &&
      file &&
      changes.every(({ after }) => after === file || !after?.hash)
    ) {
      const origin = resolveOrNull(String(args.from)) ?? '';
      keep({ name, args: { from: origin, to: file.path } }, [origin]);
    } else if (name === 'move') {
      for (const [index, { path }] of files.entries()) {
        recordMove(calls, source, from[index] ?? '', path);
        own.add(path);
      }
    } else if (name === 'make_dir') {
      keep({ name, args }, []);
    } else if (name === 'delete') {
      for (const path of from) deleted.add(path);
    } else if (name === 'copy') {
      leftOut.add('Its copy of a folder is not repeated.');
    } else if (name === 'read_file' && read[0] && !own.has(read[0]) && !OVERFLOW.test(read[0])) {
      const isUsed = finished.some(
        (other) =>
          COMPUTING_TOOLS.includes(other.name) &&
          other.result.reads.some(({ path }) => path === read[0]),
      );
      if (!isUsed)
        leftOut.add(`${displayPath(read[0])} is not read again, so a change in it has no effect.`);
    }
  }
  return { calls: withoutReplaced(state, calls, deleted), leftOut: [...leftOut] };
}

export function inPlace(path: string): Refusal {
  return new Refusal(
    `This mission changed ${displayPath(path)} in place as it computed. Running again writes only to a new folder, so it cannot repeat that.`,
  );
}

function recordMove(calls: Standing[], source: Finished, from: string, to: string): void {
  // Matplotlib's figures take the next free name, so they are moved by their order, at the end.
  const drawer = calls.findLast(({ figures }) => figures.includes(from));
  if (drawer) {
    const swap = (path: string): string => (path === from ? to : path);
    Object.assign(drawer, { figures: drawer.figures.map(swap), writes: drawer.writes.map(swap) });
    return;
  }
  const files = { reads: [from], writes: [to], folders: [], figures: [], inputs: [] };
  calls.push({ name: 'move', args: { from, to }, seq: source.result.seq, ...files, source });
}

/** Drops a call whose files were all overwritten or deleted unread, and a mere look by an attempt that was given up. */
function withoutReplaced(state: MissionState, calls: Standing[], deleted: Set<string>): Standing[] {
  const dead = new Set(deleted);
  const kept = calls.toReversed().filter(({ writes, reads, source }) => {
    const agent = state.agents.get(source.agent);
    const isGivenUp = agent?.step && (agent.retry || agent.status !== 'done');
    if (writes.length > 0 ? writes.every((path) => dead.has(path)) : isGivenUp) return false;
    for (const path of writes) dead.add(path);
    for (const path of reads) dead.delete(path);
    return true;
  });
  return kept.reverse();
}
