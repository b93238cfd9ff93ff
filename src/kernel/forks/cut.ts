// Which of a mission's events a fork starts with. It never holds half of a commit, nor the mission's end.

import { ORCHESTRATOR } from '../../core/mission/state';
import type { AtriumEvent } from '../../core/schemas/events';

/** `seq` is in the stream. Without `keepsAnswer`, a final answer is left out, so that it is given anew. */
export function cutAt(
  events: readonly AtriumEvent[],
  seq: number,
  keepsAnswer: boolean,
): AtriumEvent[] {
  const wanted = events.slice(0, endOfCommit(events, seq));
  const work = wanted.slice(0, startOfClosing(events));
  const last = work.findLast(
    (event) => event.type !== 'token' && 'agent' in event && event.agent === ORCHESTRATOR,
  );
  const isAnswer = last?.type === 'agent.turn' && last.calls.length === 0;
  const shared = isAnswer && !keepsAnswer ? work.slice(0, last.seq - 1) : work;
  return withUndos(shared, wanted.slice(shared.length));
}

function endOfCommit(events: readonly AtriumEvent[], seq: number): number {
  let end = seq;
  while (isSameCommit(events[end - 1], events[end])) end++;
  return end;
}

/** An agent's events can each stand alone, except a turn, which needs its calls. */
function isSameCommit(event: AtriumEvent | undefined, next: AtriumEvent | undefined): boolean {
  if (!event || !next) return false;
  if (next.type === 'tool.call') return true;
  return (
    event.actor !== 'agent' &&
    event.actor === next.actor &&
    event.at === next.at &&
    event.revision === next.revision &&
    next.type !== 'mission.fork'
  );
}

/** How many events come before the commit that ended the mission. */
function startOfClosing(events: readonly AtriumEvent[]): number {
  const end = events.find(({ type }) => type === 'mission.done' || type === 'mission.import');
  if (!end) return events.length;
  const isClosing = (event: AtriumEvent | undefined): boolean => {
    if (event?.at !== end.at || event.actor !== end.actor) return false;
    if (event.type === 'tool.result') return event.status === 'stopped';
    return (
      event.type === 'agent.done' && (event.status === 'stopped' || event.agent === ORCHESTRATOR)
    );
  };
  let count = end.seq - 1;
  while (isClosing(events[count - 1])) count--;
  return count;
}

/** Undos that came after the end did change the files, so they move up to follow the work. */
function withUndos(shared: AtriumEvent[], later: AtriumEvent[]): AtriumEvent[] {
  const undos = later.filter((event) => event.type === 'undo');
  const moved = new Map(undos.map(({ seq }, index) => [seq, shared.length + index + 1]));
  const renumber = (seq: number): number => moved.get(seq) ?? seq;
  return [
    ...shared,
    ...undos.map((undo) => ({
      ...undo,
      seq: renumber(undo.seq),
      targets: undo.targets.map(renumber),
    })),
  ];
}
