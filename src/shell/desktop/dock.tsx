import { type LucideIcon, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { APPS, findApp } from '../apps';
import { describeWindow } from '../apps/app';
import { ACTIVITIES } from '../mission/activity';
import { openComposer } from '../state/navigation';
import { focusWindow, openApp, useWindows } from '../state/windows';
import { useActivity } from '../state/workspace';
import { Toolbar, ToolbarItem } from '../ui/toolbar';
import { Tooltip } from '../ui/tooltip';
import styles from './dock.module.css';

const ASSISTANT_COLOR = '#8b5cf6';

interface TileProps {
  name: string;
  icon: LucideIcon;
  color: string;
  /** A document's tile is a link, as every control named by a file is. */
  role?: 'link';
  isOpen?: boolean;
  glow?: 'agent' | 'waiting' | undefined;
  onOpen(): void;
}

function Tile({ name, icon: Icon, color, role, isOpen, glow, onOpen }: TileProps): ReactNode {
  return (
    <Tooltip text={name}>
      <ToolbarItem
        className={styles.tile}
        style={{ backgroundColor: color }}
        role={role}
        aria-label={name}
        data-open={isOpen}
        data-tone={glow}
        onClick={onOpen}
      >
        <Icon />
      </ToolbarItem>
    </Tooltip>
  );
}

export function Dock(): ReactNode {
  const windows = useWindows((state) => state.windows);
  const activity = useActivity();
  const isWaiting = activity?.kind === 'waiting';
  const isAtWork = activity && ACTIVITIES[activity.kind].tone === 'agent';
  const documents = windows.flatMap(({ id, app: appId, subject }) => {
    const app = findApp(appId);
    return app?.describeDocument ? [{ id, color: app.color, ...describeWindow(app, subject) }] : [];
  });
  return (
    <Toolbar className={styles.dock} aria-label="Dock">
      <Tile
        name="Assistant"
        icon={Sparkles}
        color={ASSISTANT_COLOR}
        glow={isWaiting ? 'waiting' : undefined}
        onOpen={openComposer}
      />
      {APPS.filter((app) => !app.describeDocument).map(
        ({ id, name, icon, color, showsActivity }) => (
          <Tile
            key={id}
            {...{ name, icon, color }}
            isOpen={windows.some(({ app }) => app === id)}
            glow={showsActivity && isAtWork ? 'agent' : undefined}
            onOpen={() => openApp(id)}
          />
        ),
      )}
      {documents.length > 0 && <span className={styles.divider} />}
      {documents.map(({ id, title, icon, color }) => (
        <Tile
          key={id}
          role="link"
          name={title}
          {...{ icon, color }}
          isOpen
          onOpen={() => focusWindow(id)}
        />
      ))}
    </Toolbar>
  );
}
