import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { Server } from './server';

/** One wire format. It sends every request through `server.fetch`, which throws the failures. */
export interface Provider {
  /** Imports the provider's package only now, so that it costs nothing until it is used. */
  loadModel(server: Server, model: string): Promise<LanguageModelV3>;
  listModels(server: Server, signal: AbortSignal): Promise<string[]>;
}
