import { type ReactNode, useState } from 'react';
import { describeBrain } from '../../../core/brain';
import type { BrainChoice } from '../../../core/schemas/settings';
import { TIER_LABELS, TIERS, type Tier } from '../../../core/tiers';
import { kernel } from '../../state/kernel';
import { attempt } from '../../state/notices';
import { useWorkspace } from '../../state/workspace';
import { Loading } from '../../ui/feedback';
import { Choice } from '../../ui/field';
import { useLoad } from '../../ui/loaded';
import type { AppProps } from '../app';
import { Section } from './section';
import { ServerForm } from './server-form';
import styles from './settings.module.css';

function BrainChoices({ brain }: { brain: BrainChoice }): ReactNode {
  // A server shows as picked while it is being set up, before it is the brain in use.
  const [picked, setPicked] = useState<BrainChoice['id'] | null>(null);
  const shown = picked ?? brain.id;

  function pickBuiltIn(): void {
    setPicked('simulated');
    attempt(
      kernel
        .useBrain({ id: 'simulated' })
        .finally(() => setPicked((now) => (now === 'simulated' ? null : now))),
    );
  }

  return (
    <div className={styles.choices}>
      <Choice
        type="radio"
        name="brain"
        label={describeBrain({ id: 'simulated' }).name}
        hint="Follows rules to work with tables, charts, files and folders. Its figures are real."
        checked={shown === 'simulated'}
        onChange={pickBuiltIn}
      />
      <Choice
        type="radio"
        name="brain"
        label="OpenAI-compatible server"
        hint="A language model for any goal, on a hosted service or your own machine."
        checked={shown === 'api'}
        onChange={() => setPicked('api')}
      />
      {shown === 'api' && <ServerForm brain={brain} />}
    </div>
  );
}

function TierChoices({ tier }: { tier: Tier }): ReactNode {
  const [saving, setSaving] = useState<Tier | null>(null);

  function pick(next: Tier): void {
    setSaving(next);
    attempt(kernel.setTier(next).finally(() => setSaving((now) => (now === next ? null : now))));
  }

  return (
    <div className={`${styles.choices} ${styles.tiers}`}>
      {TIERS.map((option) => (
        <Choice
          key={option}
          type="radio"
          name="tier"
          label={TIER_LABELS[option].name}
          hint={TIER_LABELS[option].adds}
          checked={option === (saving ?? tier)}
          onChange={() => pick(option)}
        />
      ))}
    </div>
  );
}

async function describeStorage(): Promise<string> {
  return (await navigator.storage.persisted())
    ? 'Your files are kept in this browser, which has agreed not to clear them by itself.'
    : 'Your files are kept in this browser, which may clear them if it runs short of space. Download what you cannot lose.';
}

export default function Settings({ subject }: AppProps): ReactNode {
  const settings = useWorkspace(({ view }) => view?.settings);
  const storage = useLoad(describeStorage);
  if (!settings) return <Loading />;
  const { name, destination } = describeBrain(settings.brain);
  return (
    <div className={styles.settings}>
      <Section
        title="Brain"
        about={`What the agents think with. In use: ${name}, so ${destination}.`}
        isWanted={subject === 'brain'}
      >
        <BrainChoices brain={settings.brain} />
      </Section>
      <Section
        title="Tier"
        about="What agents may do without asking. Each tier adds to those before it."
        isWanted={subject === 'tier'}
      >
        <TierChoices tier={settings.tier} />
      </Section>
      {storage && 'value' in storage && <Section title="Storage" about={storage.value} />}
    </div>
  );
}
