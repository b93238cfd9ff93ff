import type { ReactNode } from 'react';
import type { BrainChoice, Settings } from '../../core/schemas/settings';
import { faultOf } from '../brains/availability';
import { brainsInUse, nameInUse } from '../brains/in-use';
import { useLocalModels } from '../brains/local-list';
import { useDraft } from '../state/draft';
import { kernel } from '../state/kernel';
import { openSettings } from '../state/navigation';
import { attempt } from '../state/notices';
import { useWorkspace } from '../state/workspace';
import { Button, ButtonRow } from '../ui/button';
import { Callout } from '../ui/feedback';
import styles from './assistant.module.css';

function switchTo(brain: BrainChoice): void {
  attempt(kernel.changeSettings({ brain }));
}

function withoutRoles({ roleBrains }: Settings, roles: string[]): Partial<Settings> {
  const kept = Object.entries(roleBrains).filter(([role]) => !roles.includes(role));
  return { roleBrains: Object.fromEntries(kept) };
}

/** Says that a chosen brain cannot work, before a mission finds out. Only the person picks another. */
export function BrainWarning({ settings }: { settings: Settings }): ReactNode {
  const keyOrigins = useWorkspace(({ view }) => view?.keyOrigins) ?? [];
  const isWriting = useDraft(({ text }) => text !== '');
  const inUse = brainsInUse(settings);
  const localModels = useLocalModels(
    inUse.some(({ choice }) => choice.id === 'local' || faultOf(choice, keyOrigins, null)),
    isWriting,
  );
  const broken = inUse.find(({ choice }) => faultOf(choice, keyOrigins, localModels));
  if (!broken) return null;
  const { choice, roles } = broken;
  const isMain = roles.length === 0;
  const local = localModels?.find(({ isDownloaded, fit }) => isDownloaded && fit !== 'no');
  return (
    <div className={styles.warning}>
      <Callout tone="waiting" role="status">
        <strong>{nameInUse(broken)} is not available.</strong>
        {faultOf(choice, keyOrigins, localModels)}
        <ButtonRow>
          {isMain && local && (
            <Button onClick={() => switchTo({ id: 'local', model: local.id })}>
              Use {local.name}
            </Button>
          )}
          <Button onClick={() => openSettings(isMain ? 'brain' : 'agents')}>Open Settings</Button>
          {isMain ? (
            <Button onClick={() => switchTo({ id: 'simulated' })}>Use Built-in</Button>
          ) : (
            <Button onClick={() => attempt(kernel.changeSettings(withoutRoles(settings, roles)))}>
              Use the main brain
            </Button>
          )}
        </ButtonRow>
      </Callout>
    </div>
  );
}
