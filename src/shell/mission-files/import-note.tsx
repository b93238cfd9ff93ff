import { BookmarkPlus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { MissionState } from '../../core/mission/state';
import { nameOf } from '../../core/paths';
import type { ImportFacts } from '../../core/requests/mission-files';
import { kernel } from '../state/kernel';
import { openMission } from '../state/navigation';
import { attempt, notify } from '../state/notices';
import { useRecentMissions } from '../state/workspace';
import { Button } from '../ui/button';
import { Callout } from '../ui/feedback';
import { keepVisit } from './visits';
import { listSome, shortenSource } from './wording';

export function ImportNote({ mission: { id } }: { mission: MissionState }): ReactNode {
  const [known, setKnown] = useState<{ id: string; facts: ImportFacts | null }>();
  const [isKeeping, setKeeping] = useState(false);
  const isListed = useRecentMissions().some((listed) => listed.id === id);
  // Asked again when a visit is kept, which puts it in the list.
  useEffect(() => {
    attempt(kernel.describeImport(id).then((facts) => setKnown({ id, facts })));
  }, [id, isListed]);
  const facts = known?.id === id ? known.facts : null;
  const source = facts?.source && shortenSource(facts.source, location.origin);

  async function keep(source: string | null): Promise<void> {
    setKeeping(true);
    await keepVisit(id, source).finally(() => setKeeping(false));
    const action = { label: 'Show', run: () => openMission(id) };
    notify({ tone: 'done', text: 'Kept in Missions. Your files are as they were.', action });
  }

  return (
    <Callout tone="quiet">
      <p>
        From {source ? <strong>{source}</strong> : 'a mission file'}. Nothing in this recording ran
        here or changed your files.
      </p>
      {facts && facts.lackingFiles.length > 0 && (
        <p>It came without {listSome(facts.lackingFiles.map(nameOf))}.</p>
      )}
      {facts && !facts.isKept && (
        <Button
          icon={BookmarkPlus}
          disabled={isKeeping}
          onClick={() => attempt(keep(facts.source))}
        >
          Keep in Missions
        </Button>
      )}
    </Callout>
  );
}
