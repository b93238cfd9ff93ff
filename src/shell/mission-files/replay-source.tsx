import type { ReactNode } from 'react';

interface ReplaySourceProps {
  /** A mission's id, or the address of a mission file. */
  subject: string;
  children(mission: string): ReactNode;
}

/** Gets hold of the mission that a Replay window shows. */
export function ReplaySource({ subject, children }: ReplaySourceProps): ReactNode {
  return children(subject);
}
