import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { MissionState } from '../../../core/mission/state';
import { useScreen } from '../../state/screen';
import { Actions, Origin, Title, ViewSwitch } from './header';
import { Panes, VIEWS, type View } from './panes';
import styles from './replay.module.css';
import { Transport } from './transport';
import { useKeys } from './use-keys';
import { usePlayback } from './use-playback';
import type { Recorded } from './use-timeline';

export function Player({ id, timeline, latest }: Recorded & { latest: MissionState }): ReactNode {
  const root = useRef<HTMLDivElement>(null);
  const isRunning = latest.status === 'running' && !latest.isImported;
  const playback = usePlayback(timeline.pacing, isRunning);
  useKeys(root, playback, timeline.pacing);
  const { seq } = playback;
  const state = useMemo(() => timeline.stateAt(seq), [timeline, seq]);
  const isNarrow = useScreen((screen) => screen.isNarrow);
  const [chosen, setChosen] = useState<View>('All');
  const view = isNarrow && chosen === 'All' ? 'Conversation' : chosen;

  return (
    <div ref={root} className={styles.player}>
      <div className={styles.header}>
        <ViewSwitch views={isNarrow ? VIEWS.slice(1) : VIEWS} view={view} onChange={setChosen} />
        <Title mission={latest} />
        {/* The moment must hold still under a dialog that is about it. */}
        <div className={styles.actions} onClickCapture={playback.pause}>
          <Actions mission={latest} seq={seq} />
        </div>
      </div>
      <div className={styles.panes} data-view={view} data-playing={playback.isPlaying}>
        <Origin mission={latest} />
        {state && (
          <Panes
            id={id}
            view={view}
            state={state}
            now={timeline.eventAt(seq)?.at ?? state.started}
            history={timeline.files}
            knownFiles={timeline.files.size}
            jumps={playback.jumps}
          />
        )}
      </div>
      <Transport
        timeline={timeline}
        playback={playback}
        state={state ?? latest}
        latest={latest}
        isRunning={isRunning}
      />
    </div>
  );
}
