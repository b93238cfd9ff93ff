import { RefreshCw } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { isRepeatable } from '../../core/mission/repeatable';
import type { MissionState } from '../../core/mission/state';
import { useCanAct } from '../mission/scope';
import { Button } from '../ui/button';

const RerunDialog = lazy(() => import('./rerun-dialog'));

export function RerunButton({ mission }: { mission: MissionState }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!useCanAct(mission) || !isRepeatable(mission)) return null;
  return (
    <>
      <Button variant="quiet" icon={RefreshCw} onClick={() => setOpen(true)}>
        Run again
      </Button>
      <Suspense>
        {isOpen && <RerunDialog mission={mission.id} onClose={() => setOpen(false)} />}
      </Suspense>
    </>
  );
}
