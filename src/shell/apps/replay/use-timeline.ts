import { useEffect, useState } from 'react';
import type { MissionState } from '../../../core/mission/state';
import { Timeline } from '../../../core/replay/timeline';
import { missionStream } from '../../../core/streams';
import { kernel } from '../../state/kernel';

export interface Recorded {
  /** The id of the mission's stream. */
  id: string;
  timeline: Timeline;
  /** After the last event so far. Null if the stream holds no start. */
  latest: MissionState | null;
}

/** A new value for each batch of events. A long log arrives in pages, and can play from the first. */
export function useTimeline(id: string): Recorded | null {
  const [recorded, setRecorded] = useState<Recorded | null>(null);
  useEffect(() => {
    const timeline = new Timeline();
    return kernel.watchStream(missionStream(id), (events) => {
      timeline.append(events);
      setRecorded({ id, timeline, latest: timeline.latest() });
    });
  }, [id]);
  return recorded;
}
