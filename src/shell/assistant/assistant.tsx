import { Sparkles, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { kernel } from '../state/kernel';
import { openComposer } from '../state/navigation';
import { attempt } from '../state/notices';
import { useWorkspace } from '../state/workspace';
import { IconButton } from '../ui/button';
import styles from './assistant.module.css';
import { BrainWarning } from './brain-warning';
import { Composer } from './composer';
import { Conversation } from './conversation';
import { WaitingNote } from './waiting-note';

function startConversation(): void {
  attempt(kernel.startConversation());
  openComposer();
}

/** `welcome` takes the place of an empty conversation. */
export function Assistant({ welcome }: { welcome: ReactNode }): ReactNode {
  const conversation = useWorkspace(({ view }) => view?.conversation);
  const settings = useWorkspace(({ view }) => view?.settings);
  return (
    <aside className={styles.panel} aria-label="Assistant">
      <div className={styles.header}>
        <Sparkles />
        <h2>Assistant</h2>
        <IconButton label="New conversation" icon={SquarePen} onClick={startConversation} />
      </div>
      <div className={styles.body}>
        {conversation && <Conversation key={conversation} id={conversation} welcome={welcome} />}
      </div>
      {settings && <BrainWarning settings={settings} />}
      <WaitingNote />
      <Composer />
    </aside>
  );
}
