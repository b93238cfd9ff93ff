import { GitFork } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import type { MissionState } from '../../core/mission/state';
import { Boundary } from '../ui/boundary';
import { Button } from '../ui/button';

const ForkDialog = lazy(() => import('./fork-dialog'));

interface ForkButtonProps {
  mission: MissionState;
  /** The event to offer first. */
  seq?: number;
}

export function ForkButton({ mission, seq }: ForkButtonProps): ReactNode {
  // As it was at the click, since a replay or a running mission moves on behind the dialog.
  const [asked, setAsked] = useState<{ mission: MissionState; seq: number | undefined } | null>(
    null,
  );
  return (
    <>
      <Button variant="quiet" icon={GitFork} onClick={() => setAsked({ mission, seq })}>
        {seq === undefined ? 'Fork' : 'Fork from here'}
      </Button>
      {asked && (
        <Boundary name="Fork">
          <ForkDialog {...asked} onClose={() => setAsked(null)} />
        </Boundary>
      )}
    </>
  );
}
