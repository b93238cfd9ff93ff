import { create } from 'zustand';
import { messageOf } from '../../core/errors';

export interface Notice {
  id: number;
  /** `quiet` is work in progress. */
  tone: 'done' | 'failed' | 'quiet';
  text: string;
  action?: { label: string; run(): void };
}

/** More would cover the windows that they are about. */
const MAX_NOTICES = 3;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

let lastId = 0;

export function notify(notice: Omit<Notice, 'id'>): void {
  lastId += 1;
  const added = { ...notice, id: lastId };
  useNotices.setState(({ notices }) => ({
    // Only the latest success stays, so that "Undo" always means the last thing done.
    notices: [
      ...notices.filter(({ tone, text }) => tone === 'failed' && text !== added.text),
      added,
    ].slice(-MAX_NOTICES),
  }));
}

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function dismissSuccess(): void {
  useNotices.setState(({ notices }) => ({
    notices: notices.filter(({ tone }) => tone !== 'done'),
  }));
}

/** Shows the text for as long as the work takes. */
export function whileNotifying<Result>(text: string, work: Promise<Result>): Promise<Result> {
  notify({ tone: 'quiet', text });
  const id = lastId;
  return work.finally(() => dismissNotice(id));
}

export function notifyFailure(error: unknown): void {
  notify({ tone: 'failed', text: messageOf(error) });
}

/** For work that nothing waits on: its failure is shown to the person. */
export function attempt(work: Promise<unknown>): void {
  work.catch(notifyFailure);
}
