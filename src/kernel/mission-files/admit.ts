// Invariants:
// 1. A file changes no file, setting or conversation, and starts nothing.
// 2. The events under an id never change. An import may gain later undos, and content that it lacked.
// 3. A visit writes nothing to the store.

import { Refusal } from '../../core/errors';
import { foldMission } from '../../core/mission/fold';
import { summarize } from '../../core/mission/selectors';
import type { MissionState } from '../../core/mission/state';
import type { AtriumEvent } from '../../core/schemas/events';
import { missionStream } from '../../core/streams';
import { sealEvent } from '../../storage/chain';
import { EventLog } from '../../storage/event-log';
import { KEYS } from '../../storage/keys';
import { createMemoryStore } from '../../storage/memory-store';
import type { StoreWrite } from '../../storage/store';
import type { Author } from '../../storage/workspace';
import type { KernelParts } from '../feature';
import { indexRecords } from '../mission-journal';
import { type Origin, originOf } from './origins';
import type { MissionFile } from './read';

const MARK = { type: 'mission.import' } as const;

export async function importMission(
  { workspace, missions }: KernelParts,
  author: Author,
  given: MissionFile,
  source: string | null,
): Promise<void> {
  const stream = missionStream(given.mission);
  await workspace.commit(author, async () => {
    // The id is also taken while a visit shows it.
    await hasNews(workspace.log, given);
    const isNews = await hasNews(new EventLog(() => workspace.store), given);
    const known = await workspace.store.get<Origin>(KEYS.origins + given.mission);
    const origin: StoreWrite = [KEYS.origins + given.mission, merged(known, given, source)];
    if (!isNews) {
      const isSupplied = new Set(known?.supplied);
      const fresh = [...given.blobs].filter(([hash]) => !isSupplied.has(hash));
      const writes = fresh.map(([hash, bytes]): StoreWrite => [KEYS.blobs + hash, bytes]);
      if (known && writes.length > 0) await workspace.write([...writes, origin]);
      return { events: [] };
    }
    const state = { ...(foldMission(null, given.events) as MissionState), isImported: true };
    return {
      sealed: given.events,
      events: [{ stream, body: MARK }],
      blobs: given.blobs,
      records: () => [...indexRecords(summarize(state)), origin],
      stored: () => {
        workspace.visits.close(stream);
        missions.track(state);
      },
    };
  });
}

export async function visitMission(
  { workspace, runtime }: KernelParts,
  { actor }: Author,
  given: MissionFile,
  source: string | null,
): Promise<void> {
  const stream = missionStream(given.mission);
  const last = given.events.at(-1) as AtriumEvent;
  const stamp = { stream, actor, at: runtime.clock.now(), revision: last.revision };
  const mark = await sealEvent(MARK, last, stamp);
  // It commits nothing, but no import can come between the look and the visit.
  await workspace.commit({ actor }, async () => {
    const isNews = await hasNews(workspace.log, given);
    const isStored = (await workspace.store.get(KEYS.head(stream))) !== undefined;
    const earlier = workspace.visits.get(stream);
    const store = isStored ? null : (earlier?.store ?? createMemoryStore());
    await store?.write([
      ...(isNews ? workspace.log.writesToAppend([...given.events, mark]) : []),
      [
        KEYS.origins + given.mission,
        merged(await originOf(workspace, given.mission), given, source),
      ],
    ]);
    const blobs = new Map([...(earlier?.blobs ?? []), ...given.blobs]);
    workspace.visits.open(stream, { store, blobs });
    return { events: [] };
  });
}

/** Whether the file has events that the log lacks and may take. Refuses one that contradicts the log. */
async function hasNews(log: EventLog, { mission, events }: MissionFile): Promise<boolean> {
  const stream = missionStream(mission);
  const head = await log.head(stream);
  if (head.seq === 0) return true;
  const isImported = (await log.readOne(stream, head.seq))?.type === MARK.type;
  const shared = Math.min(events.length, isImported ? head.seq - 1 : head.seq);
  if ((await log.readOne(stream, shared))?.hash !== events[shared - 1]?.hash) {
    throw new Refusal(
      'A different mission with the same id is already here, so one of the two has been altered. The one here stays as it is.',
    );
  }
  const later = events.slice(shared);
  // Anyone can lengthen a chain, so a mission that ran here takes nothing. Only undos can follow an import's end.
  if (later.length > 0 && !isImported) {
    throw new Refusal(
      'This mission is already here, and the file adds events to it. The one here stays as it is. Open the file in another browser profile to see them.',
    );
  }
  return later.length > 0;
}

function merged(known: Origin | undefined, given: MissionFile, source: string | null): Origin {
  const supplied = new Set([...(known?.supplied ?? []), ...given.blobs.keys()]);
  const lacking = new Map([...(known?.lacking ?? []), ...given.lacking]);
  return {
    source: known?.source ?? source,
    supplied: [...supplied],
    lacking: [...lacking].filter(([hash]) => !supplied.has(hash)),
  };
}

/** Imports what a visit holds. */
export async function keepVisit(parts: KernelParts, mission: string): Promise<void> {
  const { workspace } = parts;
  const stream = missionStream(mission);
  const visit = workspace.visits.get(stream);
  const origin = await originOf(workspace, mission);
  if (!visit?.store || !origin) return;
  const events = (await workspace.log.read(stream, 0, Number.MAX_SAFE_INTEGER)).slice(0, -1);
  const given = { mission, events, blobs: new Map(visit.blobs), lacking: new Map(origin.lacking) };
  await importMission(parts, { actor: 'kernel' }, given, origin.source);
}
