import type { ReactNode } from 'react';
import { formatSize } from '../../../core/wording';
import { Callout } from '../../ui/feedback';
import { Loaded } from '../../ui/loaded';
import { Section } from './section';
import styles from './settings.module.css';

async function measure(): Promise<StorageEstimate & { isKept: boolean }> {
  return { ...(await navigator.storage.estimate()), isKept: await navigator.storage.persisted() };
}

export default function StoragePage(): ReactNode {
  return (
    <Section
      title="Storage"
      about="Your files, their earlier versions, missions and downloaded models are kept in this browser."
    >
      <Loaded load={measure}>
        {({ usage, quota, isKept }) => (
          <>
            {usage !== undefined && quota !== undefined && (
              <label className={styles.usage}>
                {formatSize(usage)} used, of about {formatSize(quota)} that the browser allows
                <progress value={usage} max={quota} />
              </label>
            )}
            <Callout tone={isKept ? 'done' : 'quiet'}>
              {isKept
                ? 'The browser has agreed not to clear them by itself.'
                : 'The browser may clear them if it runs short of space. Download what you cannot lose.'}
            </Callout>
          </>
        )}
      </Loaded>
    </Section>
  );
}
