import { FileWarning, RotateCw } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { isMissionId } from '../../core/mission-file';
import { formatSize } from '../../core/wording';
import { kernel } from '../state/kernel';
import { Button } from '../ui/button';
import { Caption, EmptyState, Loading } from '../ui/feedback';
import { useLoad } from '../ui/loaded';
import { fetchMissionFile, parseAddress } from './fetch-file';
import styles from './mission-files.module.css';
import { holdVisit, type Visit } from './visits';

interface ReplaySourceProps {
  /** A mission's id, or the address of a mission file. */
  subject: string;
  children(mission: string): ReactNode;
}

/** Gets hold of the mission that a Replay window shows. */
export function ReplaySource({ subject, children }: ReplaySourceProps): ReactNode {
  const [attempt, setAttempt] = useState(0);
  if (isMissionId(subject)) return children(subject);
  return (
    <Fetched
      key={`${attempt} ${subject}`}
      subject={subject}
      onRetry={() => setAttempt(attempt + 1)}
    >
      {children}
    </Fetched>
  );
}

function Fetched({
  subject,
  onRetry,
  children,
}: ReplaySourceProps & { onRetry(): void }): ReactNode {
  const [progress, setProgress] = useState('Fetching the mission…');
  const load = useCallback(
    async (signal: AbortSignal): Promise<Visit> => {
      const address = parseAddress(subject, document.baseURI);
      const bytes = await fetchMissionFile(address, signal, (received) =>
        setProgress(`Fetching the mission… ${formatSize(received)}`),
      );
      setProgress('Checking the mission file…');
      // The query of a signed link is as good as a password.
      const source = address.origin + address.pathname;
      return { mission: await kernel.visitMission(bytes, source), bytes, source };
    },
    [subject],
  );
  const state = useLoad(load);
  const visit = state && 'value' in state ? state.value : null;
  useEffect(() => (visit ? holdVisit(visit) : undefined), [visit]);

  if (!state) return <Loading label={progress} />;
  if ('value' in state) return children(state.value.mission);
  return (
    <div className={styles.failure} role="alert">
      <EmptyState icon={FileWarning} title="This mission cannot be played" text={state.failure}>
        <Caption>{subject}</Caption>
        <Button icon={RotateCw} onClick={onRetry}>
          Try again
        </Button>
      </EmptyState>
    </div>
  );
}
