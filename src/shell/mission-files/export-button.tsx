import { Share } from 'lucide-react';
import { lazy, type ReactNode, useRef, useState } from 'react';
import type { MissionState } from '../../core/mission/state';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';

const ExportDialog = lazy(() => import('./export-dialog'));

export function ExportButton({ mission }: { mission: MissionState }): ReactNode {
  const [openFor, setOpenFor] = useState<string | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  if (mission.status === 'running') return null;

  function close(): void {
    setOpenFor(null);
    // Once the dialog has let go of the keyboard.
    requestAnimationFrame(() => button.current?.focus());
  }

  return (
    <>
      <Button ref={button} variant="quiet" icon={Share} onClick={() => setOpenFor(mission.id)}>
        Export
      </Button>
      {openFor === mission.id && (
        <Boundary name="The export">
          <ExportDialog mission={mission} onClose={close} />
        </Boundary>
      )}
    </>
  );
}
