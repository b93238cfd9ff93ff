import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useId, useRef } from 'react';
import { create } from 'zustand';
import styles from './drop-zone.module.css';
import { type Selection, selectDropped } from './selection';

/** Zones nest, and only the innermost one under the pointer is active. */
const useActiveZone = create<{ zone: string | null }>(() => ({ zone: null }));

/** Takes a drag of files from the browser, which would otherwise open them in place of Atrium. */
function claim(event: DragEvent): DataTransfer | null {
  if (!event.dataTransfer?.types.includes('Files')) return null;
  event.preventDefault();
  event.stopPropagation();
  return event.dataTransfer;
}

interface DropZoneProps {
  /** What takes the drop: the whole page, or the element that this one is put in. */
  scope: 'page' | 'parent';
  hint: string;
  onReceive(selection: Promise<Selection>): void;
}

export function DropZone({ scope, hint, onReceive }: DropZoneProps): ReactNode {
  const id = useId();
  const overlay = useRef<HTMLDivElement>(null);
  const isActive = useActiveZone(({ zone }) => zone === id);
  const receive = useEffectEvent(onReceive);

  useEffect(() => {
    const onDragOver = (event: DragEvent): void => {
      if (claim(event)) useActiveZone.setState({ zone: id });
    };
    const onDragLeave = ({ relatedTarget }: DragEvent): void => {
      if (relatedTarget === null) useActiveZone.setState({ zone: null });
    };
    const onDrop = (event: DragEvent): void => {
      useActiveZone.setState({ zone: null });
      const dropped = claim(event);
      if (dropped) receive(selectDropped(dropped.items));
    };
    const area = scope === 'page' ? document.documentElement : overlay.current?.parentElement;
    const listening = new AbortController();
    area?.addEventListener('dragover', onDragOver, { signal: listening.signal });
    area?.addEventListener('dragleave', onDragLeave, { signal: listening.signal });
    area?.addEventListener('drop', onDrop, { signal: listening.signal });
    return () => listening.abort();
  }, [id, scope]);

  return (
    <div ref={overlay} className={styles.overlay}>
      {isActive && (
        <span>
          <Upload />
          {hint}
        </span>
      )}
    </div>
  );
}
