/** Asks the page for a frame that runs `module` in a worker. */
export interface OpenFrame {
  type: 'open';
  id: number;
  module: Blob;
  allowsEval: boolean;
  /** Leads to the worker. */
  workerPort: MessagePort;
  /** Leads to the frame, which answers each message with null, or sends why its worker failed. */
  framePort: MessagePort;
}

/** What the kernel worker, which has no DOM, asks of the leader's page. */
export type FrameRequest = OpenFrame | { type: 'close'; id: number };
