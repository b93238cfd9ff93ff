import type { LucideIcon } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { attempt } from '../state/notices';
import { Button } from '../ui/button';

interface CommandButtonProps {
  icon: LucideIcon;
  run(): Promise<unknown>;
  children: ReactNode;
}

/** Runs once at a time, keeps the focus meanwhile, and shows a failure. */
export function CommandButton({ icon, run, children }: CommandButtonProps): ReactNode {
  const [isBusy, setBusy] = useState(false);

  function onClick({ detail: clicks }: MouseEvent): void {
    // Redo takes the place of Undo, so a double click would press both.
    if (isBusy || clicks > 1) return;
    setBusy(true);
    attempt(run().finally(() => setBusy(false)));
  }

  return (
    <Button icon={icon} aria-busy={isBusy} onClick={onClick}>
      {children}
    </Button>
  );
}
