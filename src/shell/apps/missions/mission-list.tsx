import { type ReactNode, useEffect, useRef, useState } from 'react';
import { MAX_QUERY_LENGTH } from '../../../core/requests/history';
import { countOf } from '../../../core/wording';
import { kernel } from '../../state/kernel';
import { attempt } from '../../state/notices';
import { Button } from '../../ui/button';
import { Callout, Loading } from '../../ui/feedback';
import { Input } from '../../ui/field';
import { MissionEntry } from './mission-entry';
import type { MissionHistory } from './mission-history';
import styles from './mission-list.module.css';
import { MAX_MATCHES, useMissionSearch } from './mission-search';
import { OpenFileButton } from './open-file-button';

interface Choosing {
  current: string | undefined;
  onOpen(mission: string): void;
}

function describeCount(count: number): string {
  if (count === 0) return 'No goal, answer, step or file name has these words.';
  if (count > MAX_MATCHES) return `The newest ${MAX_MATCHES}. Add a word to find older ones.`;
  return countOf(count, 'mission');
}

function Matches({ query, current, onOpen }: Choosing & { query: string }): ReactNode {
  const state = useMissionSearch(query);
  if (!state) return <Loading label="Searching…" />;
  if ('failure' in state) return <Callout tone="failed">{state.failure}</Callout>;
  return (
    <>
      <p role="status" className={styles.count}>
        {describeCount(state.value.length)}
      </p>
      {state.value.slice(0, MAX_MATCHES).map(({ mission, passage }) => (
        <MissionEntry
          key={mission.id}
          {...{ mission, passage, onOpen }}
          isCurrent={mission.id === current}
        />
      ))}
    </>
  );
}

export function MissionList(props: Choosing & MissionHistory): ReactNode {
  const { missions, isLoaded, loadOlder, current, onOpen } = props;
  const [query, setQuery] = useState('');
  const list = useRef<HTMLElement>(null);
  const isInPlace = isLoaded && missions.some(({ id }) => id === current);

  useEffect(() => {
    if (current === undefined || !isInPlace) return;
    const entry = list.current?.querySelector('[aria-current="true"]');
    entry?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [current, isInPlace]);

  return (
    <div className={styles.side}>
      <search className={styles.search}>
        <Input
          type="search"
          aria-label="Search missions"
          placeholder="Search missions"
          maxLength={MAX_QUERY_LENGTH}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          onFocus={() => attempt(kernel.searchMissions('', 1))}
        />
      </search>
      <nav ref={list} className={styles.list} aria-label="All missions">
        {query.trim() === '' ? (
          <>
            {missions.map((mission) => (
              <MissionEntry
                key={mission.id}
                mission={mission}
                isCurrent={mission.id === current}
                onOpen={onOpen}
              />
            ))}
            {loadOlder && (
              <Button variant="quiet" onClick={loadOlder}>
                Show older missions
              </Button>
            )}
          </>
        ) : (
          <Matches query={query} current={current} onOpen={onOpen} />
        )}
      </nav>
      <div className={styles.foot}>
        <OpenFileButton onOpen={onOpen} />
      </div>
    </div>
  );
}
