import { MLCEngine } from '@mlc-ai/web-llm';
import { expose } from 'comlink';
import { FILES_MISSING } from '../failures';
import { WebLlmSession } from './session';

/** WebLLM fetches whatever its caches lack, always through `Cache.add`. */
function forbidDownloads(): void {
  Cache.prototype.add = () => Promise.reject(new Error(FILES_MISSING));
}

expose(new WebLlmSession(new MLCEngine(), forbidDownloads));
