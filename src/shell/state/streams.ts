import { useEffect, useState } from 'react';
import { foldMission } from '../../core/mission/fold';
import type { MissionState } from '../../core/mission/state';
import type { AtriumEvent } from '../../core/schemas/events';
import { conversationStream, missionStream } from '../../core/streams';
import { kernel } from './kernel';

type Fold<State> = (state: State | null, events: readonly AtriumEvent[]) => State | null;

function useFolded<State>(stream: string, fold: Fold<State>): State | null {
  const [folded, setFolded] = useState<{ stream: string; state: State | null }>();
  useEffect(() => {
    let state: State | null = null;
    return kernel.watchStream(stream, (events) => {
      state = fold(state, events);
      setFolded({ stream, state });
    });
  }, [stream, fold]);
  return folded?.stream === stream ? folded.state : null;
}

/** Null until its first events have arrived. */
export function useMission(mission: string): MissionState | null {
  return useFolded(missionStream(mission), foldMission);
}

function foldTurns(missions: string[] | null, events: readonly AtriumEvent[]): string[] {
  const added = events.flatMap((event) =>
    event.type === 'conversation.turn' ? [event.mission] : [],
  );
  return [...(missions ?? []), ...added];
}

/** The ids of a conversation's missions, oldest first. */
export function useConversation(conversation: string): string[] {
  return useFolded(conversationStream(conversation), foldTurns) ?? [];
}
