// A whole verification, made of the kernel's small requests, and what it adds up to.

import { raceAbort } from './abort';
import type {
  CallCheck,
  ClaimsCheck,
  RecordCheck,
  VerificationRequests,
} from './requests/verification';

export interface Progress {
  record: RecordCheck;
  /** In the order of `record.calls`. */
  checks: CallCheck[];
}

/**
 * `reproduced`: every call gave the same, and the results support every figure.
 * `partial`: nothing differs, but something could not be confirmed.
 * `unproven`: no call confirmed anything.
 */
export type Conclusion = 'damaged' | 'differs' | 'unproven' | 'partial' | 'reproduced';

export interface Verification extends Progress {
  conclusion: Conclusion;
  /** Null for a damaged record. */
  claims: ClaimsCheck | null;
}

interface VerifyOptions {
  /** Unique among the verifications under way. */
  ticket: string;
  /** Aborting ends the call in hand, and rejects. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export async function verifyMission(
  kernel: VerificationRequests,
  mission: string,
  { ticket, signal = new AbortController().signal, onProgress }: VerifyOptions,
): Promise<Verification> {
  // A kernel that cannot be told has ended, and its sandboxes with it.
  const stop = (): void => void kernel.stopCheck(ticket).catch(() => {});
  signal.addEventListener('abort', stop, { once: true });
  try {
    const record = await raceAbort(kernel.checkRecord(mission), signal);
    let checks: CallCheck[] = [];
    if (record.fault !== null) return { conclusion: 'damaged', record, checks, claims: null };
    onProgress?.({ record, checks });
    for (const { call } of record.calls) {
      signal.throwIfAborted();
      checks = [...checks, await raceAbort(kernel.checkCall(mission, call, ticket), signal)];
      onProgress?.({ record, checks });
    }
    const reproduced = checks.filter(({ verdict }) => verdict === 'same').map(({ call }) => call);
    const claims = await raceAbort(kernel.checkClaims(mission, reproduced), signal);
    return { conclusion: conclude(checks, claims), record, checks, claims };
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

function conclude(checks: CallCheck[], { figures, altered, unconfirmed }: ClaimsCheck): Conclusion {
  if (checks.some(({ verdict }) => verdict === 'differs')) return 'differs';
  if (!checks.some(({ isEvidence }) => isEvidence)) return 'unproven';
  const hasDoubts = figures.length + altered.length + unconfirmed.length > 0;
  return hasDoubts || checks.some(({ verdict }) => verdict === 'not run')
    ? 'partial'
    : 'reproduced';
}
