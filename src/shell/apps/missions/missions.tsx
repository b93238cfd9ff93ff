import { Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { formatMoment } from '../../content/moments';
import { StatusIcon, statusOfMission } from '../../mission/status';
import { openComposer } from '../../state/navigation';
import { useMission } from '../../state/streams';
import { useWorkspace } from '../../state/workspace';
import { Button } from '../../ui/button';
import { EmptyState, Loading } from '../../ui/feedback';
import { Link } from '../../ui/link';
import type { AppProps } from '../app';
import { MissionDetail } from './mission-detail';
import { useMissionHistory } from './mission-history';
import styles from './missions.module.css';

function LiveMission({ id }: { id: string }): ReactNode {
  const mission = useMission(id);
  return mission ? <MissionDetail mission={mission} /> : <Loading />;
}

export default function Missions({ subject, setSubject }: AppProps): ReactNode {
  const isReady = useWorkspace(({ view }) => view !== null);
  const { missions, loadOlder } = useMissionHistory();
  const selected = missions.find(({ id }) => id === subject) ?? missions[0];
  const newest = missions[0]?.id;
  const lastNewest = useRef(newest);

  // An open window goes on to each mission that starts.
  useEffect(() => {
    if (newest && lastNewest.current && newest !== lastNewest.current) setSubject(newest);
    lastNewest.current = newest;
  }, [newest, setSubject]);

  if (!isReady) return <Loading />;
  if (!selected) {
    return (
      <EmptyState
        icon={Workflow}
        title="No missions yet"
        text="Each goal that you give becomes a mission. Its steps and tool calls show here as they run."
      >
        <Button onClick={openComposer}>Give a goal</Button>
      </EmptyState>
    );
  }
  return (
    <div className={styles.missions}>
      <nav className={styles.list} aria-label="All missions">
        {missions.map((mission) => (
          <Link
            key={mission.id}
            className={styles.entry}
            aria-current={mission === selected}
            onOpen={() => setSubject(mission.id)}
          >
            <StatusIcon status={statusOfMission(mission)} />
            <span className={styles.goal}>{mission.goal}</span>
            <small>{formatMoment(mission.started)}</small>
          </Link>
        ))}
        {loadOlder && (
          <Button variant="quiet" onClick={loadOlder}>
            Show older missions
          </Button>
        )}
      </nav>
      <div className={styles.detail}>
        <LiveMission key={selected.id} id={selected.id} />
      </div>
    </div>
  );
}
