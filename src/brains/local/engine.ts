import type { Json } from '../../core/json';
import type { Progress } from '../../core/local-models';
import type { Usage } from '../../core/schemas/events';

/** WebLLM states its memory needs for this size, and a processor takes minutes to read as much. */
export const CONTEXT_TOKENS = 4096;

export type JsonSchema = { [key: string]: Json };

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface Prompt {
  /** The system message, then user and assistant in turn, ending with the user. */
  messages: ChatMessage[];
  /** The engine samples only text that is JSON of this shape. */
  schema: JsonSchema;
  maxTokens: number;
  temperature: number;
}

export interface Listener {
  onText(text: string): void;
  /** How much of the prompt has been read, from 0 to 1. Not every engine tells. */
  onReading(fraction: number): void;
}

export interface Ending {
  /** The reply ran into `maxTokens` or the end of the context. */
  isCut: boolean;
  usage: Usage;
}

/** A loaded model. It takes one prompt at a time, and throws its library's own errors. */
export interface Engine {
  /** After an abort, it settles once it can take another prompt. */
  generate(prompt: Prompt, listener: Listener, signal: AbortSignal): Promise<Ending>;
}

export type OnProgress = (progress: Progress) => void;

/** When `life` aborts, the engine frees all that it holds, whether or not it has finished loading. */
export type LoadEngine = (onProgress: OnProgress, life: AbortSignal) => Promise<Engine>;

/** One model's files in this browser, and the engine that runs them. */
export interface ModelFiles {
  /** Fetches what `install` does not. */
  fetch(onProgress: OnProgress, signal: AbortSignal): Promise<void>;
  /** The first load, which may use the network. */
  install: LoadEngine;
  /** Never asks the model's source for anything. */
  load: LoadEngine;
  /** The stored size, if it is known. */
  measure(): Promise<number | null>;
  remove(): Promise<void>;
}
