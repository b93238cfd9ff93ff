// A mission's record, checked for damage. All that verification reads, it reads through this.

import { z } from 'zod';
import { Refusal } from '../../core/errors';
import { decodeJson } from '../../core/json';
import { foldMission } from '../../core/mission/fold';
import type { CallState, MissionState } from '../../core/mission/state';
import { displayPath } from '../../core/paths';
import type { AtriumEvent, EventOf } from '../../core/schemas/events';
import { missionStream } from '../../core/streams';
import type { ToolOutput } from '../../core/tool';
import type { Shelf } from '../../core/tool-services';
import { hashBytes } from '../../storage/hash';
import type { Workspace } from '../../storage/workspace';
import { foreignHashes } from '../mission-files/origins';
import { overlayShelf } from './overlay-shelf';

/** These only pass an agent's or the person's words along, so they have no result to compute. */
const STEERING_TOOLS = new Set([
  'submit_plan',
  'ask_user',
  'report_failure',
  'tool_search',
  'pass_review',
  'send_back',
]);

const outputSchema = z.looseObject({ text: z.string(), summary: z.string() });

export class DamagedRecord extends Refusal {}

export type FinishedCall = CallState & { result: EventOf<'tool.result'> };
export type FileEvent = EventOf<'tool.result' | 'undo'>;

export interface MissionRecord {
  state: MissionState;
  /** The events that read or change files, in order. */
  fileEvents: FileEvent[];
  /** Those to check, in the order of their results. */
  calls: FinishedCall[];
  /** By hash, the size of each piece of content that the record holds. */
  sizes: ReadonlyMap<string, number>;
  absentBlobs: number;
  /** Refuses any other content, though the workspace may have it. */
  readBlob(hash: string): Promise<Uint8Array>;
  shelf: Shelf;
}

export async function openRecord(
  workspace: Workspace,
  shelf: Shelf,
  mission: string,
): Promise<MissionRecord> {
  const events = await workspace.log.readVerified(missionStream(mission)).catch((error) => {
    throw error instanceof Refusal ? new DamagedRecord(error.message) : error;
  });
  const state = foldMission(null, events);
  if (!state) throw new Refusal(`There is no mission with the id ${mission}.`);
  const fileEvents = events.filter(
    (event) => event.type === 'tool.result' || event.type === 'undo',
  );
  const calls = callsToCheck(state, events);
  const named = namedContent(fileEvents);
  // A stranger can name the hash of one of the person's files. Only what came with the mission counts.
  const foreign = await foreignHashes(workspace, mission, events);
  const sizes = new Map<string, number>();
  for (const [hash, label] of named) {
    const bytes = foreign.has(hash) ? null : await workspace.readBlob(hash);
    if (!bytes) continue;
    if ((await hashBytes(bytes)) !== hash)
      throw new DamagedRecord(`The stored content of ${label} does not match its hash.`);
    sizes.set(hash, bytes.length);
  }
  return {
    state,
    fileEvents,
    calls,
    sizes,
    absentBlobs: named.size - sizes.size,
    async readBlob(hash) {
      if (!sizes.has(hash)) throw new Refusal('That content is not in the record.');
      return workspace.requireBlob(hash);
    },
    shelf: overlayShelf(shelf),
  };
}

/** Null if it is absent, or is not what a tool gives. */
export async function recordedOutput(
  record: MissionRecord,
  { result }: FinishedCall,
): Promise<ToolOutput | null> {
  if (!record.sizes.has(result.output)) return null;
  const bytes = await record.readBlob(result.output);
  try {
    return outputSchema.parse(decodeJson(bytes));
  } catch {
    return null;
  }
}

/** A result with no call of its own would change the files that a replay shows, and escape the check. */
function callsToCheck(state: MissionState, events: AtriumEvent[]): FinishedCall[] {
  return events.flatMap((result) => {
    if (result.type !== 'tool.result') return [];
    const call = state.calls.get(result.call);
    if (call?.result?.seq !== result.seq)
      throw new DamagedRecord(`Event ${result.seq} is a result that belongs to no call.`);
    const isSteering = STEERING_TOOLS.has(call.name) && result.changes.length === 0;
    return isSteering ? [] : [{ ...call, result }];
  });
}

/** By hash, what to call each piece of content. */
function namedContent(events: FileEvent[]): Map<string, string> {
  const named = new Map<string, string>();
  for (const event of events) {
    if (event.type === 'tool.result') named.set(event.output, `the result in event ${event.seq}`);
    const versions = event.changes.flatMap(({ before, after }) => [before, after]);
    for (const version of [...(event.type === 'tool.result' ? event.reads : []), ...versions]) {
      if (version?.hash) named.set(version.hash, displayPath(version.path));
    }
  }
  return named;
}
