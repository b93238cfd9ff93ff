import { LocateFixed, type LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../../ui/button';
import styles from './pane.module.css';
import type { Room } from './room';

interface Extent {
  y: number;
  height: number;
}

/** Kept clear above and below what is scrolled to. It also clears the timeline's axis. */
const CLEARANCE = 32;

function reveal(scroller: HTMLElement | null, top: number, bottom: number): void {
  if (!scroller) return;
  const lowest = bottom + CLEARANCE - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), top - CLEARANCE);
}

interface ViewButtonProps {
  label: string;
  icon: LucideIcon;
  /** Null where it would change nothing. The button then keeps the keyboard, which a disabled one would lose. */
  run: (() => void) | null;
}

export function ViewButton({ label, icon, run }: ViewButtonProps): ReactNode {
  return <IconButton label={label} icon={icon} aria-disabled={!run} onClick={() => run?.()} />;
}

interface PaneProps {
  lead: ReactNode;
  tools: ReactNode;
  room: Room;
  /** Of all its content. */
  height: number;
  /** The steps to follow. If they do not all fit, the first is shown. */
  active: Extent[];
  selected: Extent | undefined;
  children: ReactNode;
}

/** The frame of the graph and of the timeline. It follows the work until the person looks elsewhere. */
export function Pane({
  lead,
  tools,
  room,
  height,
  active,
  selected,
  children,
}: PaneProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [isFollowing, setFollowing] = useState(true);
  const [first] = active;
  const canFollow = first !== undefined && height > room.height;
  const highest = Math.min(...active.map(({ y }) => y));
  const lowest = Math.max(...active.map(({ y, height }) => y + height));
  const top = lowest - highest + 2 * CLEARANCE <= room.height ? highest : (first?.y ?? 0);
  const [selectedTop, selectedHeight] = [selected?.y, selected?.height ?? 0];
  const letGo = (): void => setFollowing(false);

  useEffect(() => {
    if (isFollowing && canFollow) reveal(scroller.current, top, lowest);
  }, [isFollowing, canFollow, top, lowest]);

  useEffect(() => {
    if (selectedTop === undefined) return;
    setFollowing(false);
    reveal(scroller.current, selectedTop, selectedTop + selectedHeight);
  }, [selectedTop, selectedHeight]);

  return (
    <div className={styles.pane}>
      <div className={styles.bar}>
        {lead}
        <div className={styles.tools}>
          {canFollow && (
            <IconButton
              label="Follow the active steps"
              icon={LocateFixed}
              aria-pressed={isFollowing}
              onClick={() => setFollowing(!isFollowing)}
            />
          )}
          {tools}
        </div>
      </div>
      <div
        ref={scroller}
        className={styles.scroller}
        style={{ height: room.isBeside ? room.height : Math.min(height, room.height) }}
        onWheel={letGo}
        onPointerDown={letGo}
      >
        {children}
      </div>
    </div>
  );
}
