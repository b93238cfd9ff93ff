import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { ModelInfo } from '../../core/providers';
import type { Server } from './server';

/** It adds what its provider needs with every request, so a caller gives only a prompt and tools. */
export type Model = Pick<LanguageModelV3, 'doStream'>;

export interface ModelOptions {
  contextTokens?: number;
  /** The server has said that earlier reasoning no longer matches the conversation. */
  dropsStaleReasoning?: boolean;
}

/** One wire format. It sends every request through `server.fetch`, which throws the failures. */
export interface Provider {
  /** For a model whose size is not known. Too low only compacts early; too high costs a refused request. */
  defaultContextTokens: number;
  maxContextTokens?: number;
  /** What a token that is written to the cache costs, as a multiple of the input price. */
  cacheWriteFactor?: number;
  /** Imports the provider's package only now, so that it costs nothing until it is used. */
  loadModel(server: Server, model: string, options?: ModelOptions): Promise<Model>;
  /** Throws if the key is not valid. */
  listModels(server: Server, signal: AbortSignal): Promise<ModelInfo[]>;
}
