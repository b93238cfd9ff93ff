import { raceAbort } from '../core/abort';
import type { Clock } from '../core/clock';
import type { Transfer } from '../core/kernel-api';
import type { Progress } from '../core/local-models';

/** Smooth enough for a progress bar, while a download reports far more often. */
const REPORT_MS = 150;

type Work = (onProgress: (progress: Progress) => void, signal: AbortSignal) => Promise<void>;

/** The long jobs that every tab can watch and cancel. */
export class Transfers {
  private readonly shown = new Map<string, Transfer>();
  private readonly running = new Map<
    string,
    { controller: AbortController; finished: Promise<boolean> }
  >();
  private isReportDue = false;

  constructor(
    private readonly clock: Clock,
    private readonly onChange: () => void,
  ) {}

  list(): Transfer[] {
    return [...this.shown.values()];
  }

  /** Gives false if it was cancelled. Asking again for one that is under way joins it. */
  run(kind: Transfer['kind'], id: string, work: Work): Promise<boolean> {
    const underWay = this.running.get(id);
    if (underWay) return underWay.finished;
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = (progress: Progress): void => {
      if (!signal.aborted) this.report(kind, id, progress);
    };
    onProgress({ stage: 'Starting', fraction: null });
    const finished = raceAbort(work(onProgress, signal), signal)
      .then(() => true)
      .catch((error: unknown) => (signal.aborted ? false : Promise.reject(error)))
      .finally(() => {
        controller.abort();
        this.running.delete(id);
        this.report(kind, id, null);
      });
    this.running.set(id, { controller, finished });
    return finished;
  }

  cancel(id: string): void {
    this.running.get(id)?.controller.abort();
  }

  /** Null ends it. */
  report(kind: Transfer['kind'], id: string, progress: Progress | null): void {
    if (!progress) {
      this.shown.delete(id);
      this.onChange();
      return;
    }
    this.shown.set(id, { id, kind, ...progress });
    if (this.isReportDue) return;
    this.isReportDue = true;
    this.clock.after(REPORT_MS, () => {
      this.isReportDue = false;
      this.onChange();
    });
  }
}
