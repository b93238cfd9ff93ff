import type { ProviderId } from '../../../core/providers';
import type { Provider } from '../provider';
import { anthropic } from './anthropic';
import { gemini } from './gemini';
import { ollama } from './ollama';
import { openAi } from './openai';
import { openAiCompatible } from './openai-compatible';
import { openRouter } from './openrouter';

export const PROVIDERS: Record<ProviderId, Provider> = {
  openai: openAi,
  anthropic,
  gemini,
  openrouter: openRouter,
  ollama,
  'openai-compatible': openAiCompatible,
};
