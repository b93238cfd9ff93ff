import { Share } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import type { MissionState } from '../../core/mission/state';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';

const ExportDialog = lazy(() => import('./export-dialog'));

export function ExportButton({ mission }: { mission: MissionState }): ReactNode {
  const [openFor, setOpenFor] = useState<string | null>(null);
  if (mission.status === 'running') return null;
  return (
    <>
      <Button variant="quiet" icon={Share} onClick={() => setOpenFor(mission.id)}>
        Export
      </Button>
      {openFor === mission.id && (
        <Boundary name="The export">
          <ExportDialog mission={mission} onClose={() => setOpenFor(null)} />
        </Boundary>
      )}
    </>
  );
}
