import type { ReactNode } from 'react';
import { useWorkspace } from '../state/workspace';
import { Button } from '../ui/button';
import { Callout } from '../ui/feedback';
import styles from './desktop.module.css';

export function Faults(): ReactNode {
  const startFailure = useWorkspace((workspace) => workspace.startFailure);
  const storageFault = useWorkspace(({ view }) => view?.storageFault);
  if (!startFailure && !storageFault) return null;
  return (
    <div className={styles.faults}>
      {startFailure && (
        <Callout tone="failed" role="alert">
          <strong>{startFailure}</strong>
          <Button onClick={() => location.reload()}>Reload Atrium</Button>
        </Callout>
      )}
      {storageFault && (
        <Callout tone="failed" role="alert">
          <strong>New changes cannot be saved. What was saved before is safe.</strong>
          {storageFault}
        </Callout>
      )}
    </div>
  );
}
