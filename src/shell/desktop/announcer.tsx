import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { MissionSummary } from '../../core/mission/selectors';
import { useRecentMissions } from '../state/workspace';

const ENDINGS = { done: 'is done', failed: 'has failed', stopped: 'was stopped' };

/** Tells screen readers when a mission ends. An approval announces itself. */
export function Announcer(): ReactNode {
  const missions = useRecentMissions();
  const running = useRef(new Set<string>());
  const [ended, setEnded] = useState<MissionSummary>();

  useEffect(() => {
    const justEnded = missions.find(
      ({ id, status }) => status !== 'running' && running.current.has(id),
    );
    running.current = new Set(
      missions.filter(({ status }) => status === 'running').map(({ id }) => id),
    );
    if (justEnded) setEnded(justEnded);
  }, [missions]);

  return (
    <div className="visually-hidden" aria-live="polite">
      {ended && ended.status !== 'running' && (
        <p key={ended.id}>A mission {ENDINGS[ended.status]}.</p>
      )}
    </div>
  );
}
