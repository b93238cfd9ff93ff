export interface Clock {
  now(): number;
  /** Gives the function that cancels the timer. */
  after(milliseconds: number, callback: () => void): () => void;
}
