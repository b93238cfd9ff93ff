import { memo, type ReactNode } from 'react';
import type { MissionState } from '../../../core/mission/state';
import { HOME } from '../../../core/paths';
import type { Exchange } from '../../../core/schemas/events';
import { countOf } from '../../../core/wording';
import { useFollowing } from '../../assistant/following';
import { TurnView } from '../../assistant/turn';
import turnStyles from '../../assistant/turn.module.css';
import { Markdown } from '../../content/markdown/markdown';
import { Disclosure } from '../../ui/disclosure';
import { Caption } from '../../ui/feedback';
import { usePage } from '../../ui/paged';
import styles from './replay.module.css';

/** As many as a mission is given. */
const FIRST_EXCHANGES = 6;

const Earlier = memo(function Earlier({ history }: { history: Exchange[] }): ReactNode {
  const { shown, more } = usePage(history, FIRST_EXCHANGES);
  if (history.length === 0) return null;
  return (
    <Disclosure variant="note" summary={countOf(history.length, 'earlier exchange')} startsOpen>
      {shown.map(({ goal, answer, undone, unverified }, index) => (
        <article key={index} className={turnStyles.turn}>
          <div className={turnStyles.request}>
            <p className={turnStyles.goal}>{goal}</p>
          </div>
          <Markdown text={answer} folder={HOME} marked={unverified} />
          {undone && <Caption>Its changes were undone.</Caption>}
        </article>
      ))}
      {more}
    </Disclosure>
  );
});

/** It follows the newest words again after each of the person's `jumps`. */
export function ConversationPane({
  state,
  jumps,
}: {
  state: MissionState;
  jumps: number;
}): ReactNode {
  const { viewport, content } = useFollowing(`jump ${jumps}`);
  return (
    <div ref={viewport} className={styles.viewport}>
      <div ref={content} className={styles.turns}>
        <Earlier history={state.history} />
        <TurnView mission={state} isElsewhere={false} />
      </div>
    </div>
  );
}
