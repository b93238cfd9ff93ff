import type { Brain } from './brain';

export interface Progress {
  /** What is happening, in a few words. */
  stage: string;
  /** From 0 to 1; null while it is not known. */
  fraction: number | null;
}

/** A model that runs in the browser, judged against this device before anything is downloaded. */
export interface LocalModel {
  /** What `{ id: 'local', model }` names: a model of the catalogue, or the address of a GGUF file. */
  id: string;
  name: string;
  engine: 'webgpu' | 'cpu';
  /** Null when it cannot be known without asking the network. */
  downloadBytes: number | null;
  memoryBytes: number | null;
  /** The host that the download contacts. */
  source: string;
  fit: 'good' | 'tight' | 'no';
  /** One sentence on why, or on what to expect. */
  fitReason: string;
  isDownloaded: boolean;
}

/** Each method throws a `Refusal` that names the cause. Only `download` uses the network. */
export interface LocalModels {
  /** The catalogue, best for this device first, and any other model that has been downloaded. */
  list(): Promise<LocalModel[]>;
  /** Resolves at once if the model is there. */
  download(
    id: string,
    onProgress: (progress: Progress) => void,
    signal: AbortSignal,
  ): Promise<void>;
  remove(id: string): Promise<void>;
  /** Cheap: the model is loaded by the first completion, which reports through `onProgress` and ends with null. */
  open(id: string, onProgress: (progress: Progress | null) => void): Brain;
}
