export interface RecordCheck {
  /** Null when the chain and the stored content are sound. */
  fault: string | null;
  /** The ids of the calls to check, in order. */
  calls: string[];
}

export interface CallCheck {
  call: string;
  name: string;
  verdict: 'same' | 'differs' | 'not run';
  /** How it differs, or why it cannot be run again. */
  reason: string | null;
}

/** Checking changes nothing. It goes call by call, so that a client can show progress and stop. */
export interface VerificationRequests {
  checkRecord(mission: string): Promise<RecordCheck>;
  checkCall(mission: string, call: string): Promise<CallCheck>;
}
