import { ShieldCheck } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import type { MissionState } from '../../core/mission/state';
import { useCanAct } from '../mission/scope';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';

const VerifyDialog = lazy(() => import('./verify-dialog'));

export function VerifyButton({ mission }: { mission: MissionState }): ReactNode {
  // By id, so that being shown another mission never runs that one's code.
  const [asked, setAsked] = useState<string | null>(null);
  const canAct = useCanAct(mission);
  if (asked !== null && asked !== mission.id) setAsked(null);
  // In a replay, a moment at which it was running says nothing of how it stands now.
  if (mission.status === 'running' && canAct) return null;
  return (
    <>
      <Button variant="quiet" icon={ShieldCheck} onClick={() => setAsked(mission.id)}>
        Verify
      </Button>
      {asked === mission.id && (
        <Boundary name="Verification">
          <VerifyDialog mission={mission.id} onClose={() => setAsked(null)} />
        </Boundary>
      )}
    </>
  );
}
