import { memo, type ReactNode } from 'react';
import type { MissionState } from '../../../core/mission/state';
import type { FileHistory } from '../../../core/replay/file-history';
import { PastScope } from '../../mission/scope';
import { Boundary } from '../../ui/boundary';
import { MissionDetail } from '../missions/mission-detail';
import { ConversationPane } from './conversation-pane';
import { FilesPane } from './files-pane';
import styles from './replay.module.css';

export const VIEWS = ['All', 'Graph', 'Conversation', 'Files'] as const;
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
  const { id, view, state, now, history, knownFiles, jumps } = props;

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
      <div className={styles.panes} data-view={view}>
        {pane('Graph', <MissionDetail mission={state} hasActions={false} now={now} />)}
        {pane('Conversation', <ConversationPane state={state} jumps={jumps} />)}
        {pane(
          'Files',
          <FilesPane history={history} seq={history.settledAt(state.seq)} known={knownFiles} />,
        )}
      </div>
    </PastScope>
  );
});
