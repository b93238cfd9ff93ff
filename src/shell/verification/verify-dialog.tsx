import { RotateCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, ButtonRow } from '../ui/button';
import { Dialog, DialogBody } from '../ui/dialog';
import { CallList } from './call-list';
import { Caveats, Doubts } from './claims';
import { useVerification } from './use-verification';
import { Verdict } from './verdict';

interface VerifyDialogProps {
  mission: string;
  onClose(): void;
}

export default function VerifyDialog({ mission, onClose }: VerifyDialogProps): ReactNode {
  const { run, start, stop } = useVerification(mission);
  const isRunning = run.phase === 'running';
  const ended = run.phase === 'ended' ? run.progress : null;
  const claims = ended?.claims;
  // Good news must not push its limits out of sight. Differences matter more than either.
  const caveats = claims && <Caveats claims={claims} record={ended.record} />;
  const differs = ended?.conclusion === 'differs';
  return (
    <Dialog
      isWide
      title="Verify this mission"
      description="Its calls run again in the sandbox, on the recorded inputs alone. Nothing in your workspace changes."
      onClose={onClose}
    >
      <Verdict run={run} />
      <DialogBody>
        {claims && <Doubts claims={claims} record={ended.record} />}
        {!differs && caveats}
        {run.progress && <CallList progress={run.progress} isRunning={isRunning} />}
        {differs && caveats}
      </DialogBody>
      <ButtonRow>
        {/* One button in both roles, so that the focus stays where it is. */}
        <Button icon={isRunning ? Square : RotateCw} onClick={isRunning ? stop : start}>
          {isRunning ? 'Stop' : 'Check again'}
        </Button>
        <Button onClick={onClose}>Close</Button>
      </ButtonRow>
    </Dialog>
  );
}
