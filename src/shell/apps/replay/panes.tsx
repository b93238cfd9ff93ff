import { memo, type ReactNode } from 'react';
import type { MissionState } from '../../../core/mission/state';
import type { FileHistory } from '../../../core/replay/file-history';
import { withRecentTurns } from '../../../core/replay/recent-turns';
import { PastScope } from '../../mission/scope';
import { Boundary } from '../../ui/boundary';
import { Caption } from '../../ui/feedback';
import { MissionDetail } from '../missions/mission-detail';
import { ConversationPane } from './conversation-pane';
import { FilesPane } from './files-pane';
import styles from './replay.module.css';

export const VIEWS = ['All', 'Steps', 'Conversation', 'Files'] as const;
export type View = (typeof VIEWS)[number];

interface PanesProps {
  id: string;
  view: View;
  state: MissionState;
  /** The time of the event on show. */
  now: number;
  history: FileHistory;
  knownFiles: number;
  jumps: number;
}

/** The mission at one moment, through the components that show it live. It renders once for each event, not for each frame. */
export const Panes = memo(function Panes(props: PanesProps): ReactNode {
  const { id, view, now, history, knownFiles, jumps } = props;
  const state = withRecentTurns(props.state);

  function pane(name: View, content: ReactNode): ReactNode {
    return (
      (view === 'All' || view === name) && (
        <section className={styles.pane} aria-label={name} data-pane={name}>
          <Boundary name="This part of the replay">{content}</Boundary>
        </section>
      )
    );
  }

  return (
    <PastScope mission={id} seq={state.seq} history={history}>
      {state !== props.state && (
        <div className={styles.shortened}>
          <Caption>
            Only an agent’s latest turns are shown here. Go back to see the earlier ones.
          </Caption>
        </div>
      )}
      {pane(
        'Steps',
        <MissionDetail mission={state} hasActions={false} hasOverview={view !== 'All'} now={now} />,
      )}
      {pane('Conversation', <ConversationPane state={state} jumps={jumps} />)}
      {pane(
        'Files',
        <FilesPane history={history} seq={history.settledAt(state.seq)} known={knownFiles} />,
      )}
    </PastScope>
  );
});
