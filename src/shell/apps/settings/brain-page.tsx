import { lazy, type ReactNode, useState } from 'react';
import { describeBrain } from '../../../core/brain';
import type { BrainChoice } from '../../../core/schemas/settings';
import { describeBrains } from '../../brains/in-use';
import { kernel } from '../../state/kernel';
import { attempt } from '../../state/notices';
import { useWorkspace } from '../../state/workspace';
import { Boundary } from '../../ui/boundary';
import { Choice } from '../../ui/field';
import styles from './brain-page.module.css';
import { useEarlierServers } from './earlier-servers';
import type { PageProps } from './page';
import { Section } from './section';
import { ServerForm } from './server-form';

const LocalModels = lazy(() => import('./local-models'));

const KINDS: { id: BrainChoice['id']; label: string; hint: string }[] = [
  {
    id: 'simulated',
    label: describeBrain({ id: 'simulated' }).name,
    hint: 'Follows rules for tables, charts and files. Its figures are real.',
  },
  { id: 'api', label: 'A provider', hint: 'A hosted model with your key, or your own server.' },
  { id: 'local', label: 'In this browser', hint: 'A small model, downloaded once. Works offline.' },
];

/** The menu bar leads here from a download, so the page opens where that can be cancelled. */
function isDownloading(): boolean {
  return Boolean(useWorkspace.getState().view?.transfers.some(({ kind }) => kind === 'download'));
}

export default function BrainPage({ settings }: PageProps): ReactNode {
  const { brain } = settings;
  // A kind shows as picked while it is being set up, until the brain in use changes.
  const [picked, setPicked] = useState<{ id: BrainChoice['id']; over: BrainChoice } | null>(() =>
    isDownloading() ? { id: 'local', over: brain } : null,
  );
  const shown = picked?.over === brain ? picked.id : brain.id;
  const earlier = useEarlierServers(brain);
  const { names, destination } = describeBrains(settings);

  function pick(id: BrainChoice['id']): void {
    setPicked({ id, over: brain });
    if (id !== 'simulated') return;
    const switching = kernel.useBrain({ id });
    switching.catch(() => setPicked(null));
    attempt(switching);
  }

  return (
    <Section
      title="Brain"
      about={`What the agents think with. In use: ${names}, so ${destination}.`}
    >
      <div className={styles.kinds} role="radiogroup" aria-label="Kind of brain">
        {KINDS.map(({ id, label, hint }) => (
          <Choice
            key={id}
            type="radio"
            name="brain"
            label={label}
            hint={hint}
            checked={shown === id}
            onChange={() => pick(id)}
          />
        ))}
      </div>
      {shown === 'api' && (
        <ServerForm
          choice={brain.id === 'api' ? brain : null}
          earlier={earlier}
          onSave={(choice) => kernel.useBrain(choice)}
        />
      )}
      {shown === 'local' && (
        <Boundary name="The list of models">
          <LocalModels />
        </Boundary>
      )}
    </Section>
  );
}
