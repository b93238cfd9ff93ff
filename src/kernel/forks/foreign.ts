// A fork's start from events that came in a mission file. They are a stranger's word, so each part is checked.

import { z } from 'zod';
import type { Blobs } from '../../core/branch';
import { applyChanges } from '../../core/changes';
import { Refusal } from '../../core/errors';
import { decodeJson } from '../../core/json';
import { filesAt } from '../../core/mission/files';
import { parentOf, resolvePath } from '../../core/paths';
import type { AtriumEvent, EventOf } from '../../core/schemas/events';
import type { FileNode } from '../../core/schemas/files';
import { MAIN_BRANCH, missionOfStream, PRIVATE_PREFIX } from '../../core/streams';
import { packOutput } from '../../runtime/invoke';
import type { KernelParts } from '../feature';
import { MISSIONS_FOLDER } from '../mission-folder';

/** Nothing is ever committed to it. */
const EMPTY_BRANCH = 'empty';

const outputSchema = z.object({
  text: z.string(),
  sources: z.array(z.object({ title: z.string(), url: z.string() })).optional(),
});

/** What a fork starts with. */
export interface Inheritance {
  events: AtriumEvent[];
  nodes: FileNode[];
  /** Content that may not be stored yet. */
  blobs: Blobs;
  /** The files that the mission file names but does not carry. */
  leftOut: string[];
}

/** `stream` is the parent's whole stream, and `cut` the part that the fork takes. */
export async function inheritFromFile(
  parts: KernelParts,
  stream: readonly AtriumEvent[],
  cut: AtriumEvent[],
  seq: number,
): Promise<Inheritance> {
  const files = (await parts.workspace.branch(EMPTY_BRANCH)).stage();
  files.makeFolder(MISSIONS_FOLDER);
  const leftOut: string[] = [];
  for (const [path, hash] of filesAt(stream, seq)) {
    if (!isProperPath(path)) continue;
    try {
      if (hash === null) files.makeFolder(path);
      else await files.write(path, await files.readBlob(hash));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      leftOut.push(path);
    }
  }
  const staged = files.changeSet();
  const blobs = new Map(staged.blobs);
  const events: AtriumEvent[] = [];
  for (const event of cut) {
    if (event.type === 'mission.start') events.push(await checkStart(parts, event));
    else if (event.type === 'tool.result') events.push(await checkResult(parts, event, blobs));
    else events.push(event);
  }
  const nodes = staged.changes.flatMap(({ after }) => after ?? []);
  return { events, nodes: withRecordedIds(nodes, cut), blobs, leftOut };
}

function isProperPath(path: string): boolean {
  try {
    return resolvePath(path) === path;
  } catch {
    return false;
  }
}

async function checkStart(
  { workspace, missions, preferences }: KernelParts,
  start: EventOf<'mission.start'>,
): Promise<AtriumEvent> {
  if (start.seq !== 1) throw new Refusal('This mission starts twice, so it cannot be forked.');
  const isUsual = isProperPath(start.folder) && parentOf(start.folder) === MISSIONS_FOLDER;
  const { nodes } = await workspace.branch(MAIN_BRANCH);
  return {
    ...start,
    conversation: preferences.conversation,
    attachments: start.attachments.filter(isProperPath),
    folder: isUsual ? start.folder : missions.freeFolder(start.goal, nodes),
  };
}

/** The runtime loads every result, so one that is absent or malformed gets a stand-in. Adds to `blobs`. */
async function checkResult(
  { workspace, runtime }: KernelParts,
  result: EventOf<'tool.result'>,
  blobs: Map<string, Uint8Array>,
): Promise<AtriumEvent> {
  // A visited mission's content is in memory only, and the fork outlives the visit.
  if (missionOfStream(result.stream)?.startsWith(PRIVATE_PREFIX)) {
    const versions = result.changes.flatMap(({ before, after }) => [before?.hash, after?.hash]);
    for (const hash of [result.output, ...versions]) {
      const bytes = hash && (await workspace.readBlob(hash));
      if (hash && bytes) blobs.set(hash, bytes);
    }
  }
  if (isOutput(await workspace.readBlob(result.output))) return result;
  const standIn = await packOutput(runtime, {
    text: 'This result was left out of the mission file.',
    summary: result.summary,
  });
  for (const [hash, bytes] of standIn.blobs) blobs.set(hash, bytes);
  return { ...result, output: standIn.hash };
}

function isOutput(bytes: Uint8Array | null): boolean {
  try {
    return bytes !== null && outputSchema.safeParse(decodeJson(bytes)).success;
  } catch {
    return false;
  }
}

/** A file keeps the id that the copied events give it, so that the fork's changes to it follow on from theirs. */
function withRecordedIds(nodes: FileNode[], events: AtriumEvent[]): FileNode[] {
  const recorded = new Map<string, FileNode>();
  for (const event of events) {
    if (event.type === 'tool.result' || event.type === 'undo')
      applyChanges(recorded, event.changes);
  }
  const taken = new Set<string>();
  return nodes.map((node) => {
    const id = recorded.get(node.path)?.id;
    if (id === undefined || !/^\w{1,64}$/.test(id) || taken.has(id)) return node;
    taken.add(id);
    return { ...node, id };
  });
}
