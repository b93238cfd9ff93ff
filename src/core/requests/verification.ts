export interface RecordCheck {
  /** Null when the chain and the stored content are sound. */
  fault: string | null;
  events: number;
  /** How many pieces of content match their hashes, and how many the record names but does not hold. */
  blobs: number;
  absentBlobs: number;
  /** The calls to check, in the order of their results. None after a fault. */
  calls: { call: string; name: string; summary: string }[];
}

/** One side of a difference. */
export interface Version {
  /** The part round the first difference. For what is not text, its size and hash. */
  text: string;
  /** The whole of a small picture. */
  picture?: Uint8Array;
}

/** A null side has no such file. */
export interface Difference {
  /** Null for the call's result. */
  path: string | null;
  recorded: Version | null;
  fresh: Version | null;
}

export interface CallCheck {
  call: string;
  name: string;
  /** `not run` also stands for a run that proves nothing either way. */
  verdict: 'same' | 'differs' | 'not run';
  /** How it differs, or why it cannot be run again. */
  reason: string | null;
  differences: Difference[];
  /** It gave the same, and that is more than a failure, a listing or the saving of typed text. */
  isEvidence: boolean;
}

/** The figures of one text that no reproduced result supports. */
export interface FigureCheck {
  /** Null for the answer. */
  path: string | null;
  /** Only in results that differed or could not be run again. */
  unconfirmed: string[];
  /** In no tool result at all. */
  unfounded: string[];
}

/** What the calls' verdicts mean for the answer and the files. All are absolute paths. */
export interface ClaimsCheck {
  /** Only the texts that have such figures. */
  figures: FigureCheck[];
  /** Read by the mission and made by none of its calls, so taken as the record gives them. */
  inputs: string[];
  /** Written by the mission, and then changed by something other than its calls. */
  altered: string[];
  /** Left by the mission with content that an agent typed. */
  typed: string[];
  /** Left by the mission with content that no reproduced call made. */
  unconfirmed: string[];
}

/** Checking changes nothing. It goes call by call, so that a client can show progress and stop. */
export interface VerificationRequests {
  /** Runs nothing. */
  checkRecord(mission: string): Promise<RecordCheck>;
  /** `ticket` is any name by which `stopCheck` can end it. */
  checkCall(mission: string, call: string, ticket?: string): Promise<CallCheck>;
  stopCheck(ticket: string): Promise<void>;
  /** `reproduced` are the calls that gave the same. */
  checkClaims(mission: string, reproduced: string[]): Promise<ClaimsCheck>;
}
