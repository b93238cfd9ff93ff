import { useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';
import { type Progress, type Verification, verifyMission } from '../../core/verification';
import { kernel } from '../state/kernel';

export type Run =
  | { phase: 'running' | 'stopped'; progress: Progress | null }
  | { phase: 'failed'; progress: Progress | null; failure: string }
  | { phase: 'ended'; progress: Verification };

const STARTING: Run = { phase: 'running', progress: null };

/** Starts at once, and stops when its component goes. */
export function useVerification(mission: string): { run: Run; start(): void; stop(): void } {
  const [run, setRun] = useState<Run>(STARTING);
  const controller = useRef<AbortController>(null);

  const start = useCallback(() => {
    controller.current?.abort();
    controller.current = new AbortController();
    const { signal } = controller.current;
    setRun(STARTING);
    verifyMission(kernel, mission, {
      ticket: crypto.randomUUID(),
      signal,
      onProgress: (progress) => setRun({ phase: 'running', progress }),
    }).then(
      (progress) => setRun({ phase: 'ended', progress }),
      (error: unknown) => {
        if (signal.aborted) return;
        setRun(({ progress }) => ({ phase: 'failed', progress, failure: messageOf(error) }));
      },
    );
  }, [mission]);

  useEffect(() => {
    start();
    return () => controller.current?.abort();
  }, [start]);

  function stop(): void {
    controller.current?.abort();
    setRun(({ progress }) => ({ phase: 'stopped', progress }));
  }

  return { run, start, stop };
}
