import { LLMock } from '@copilotkit/aimock';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { PROVIDER_IDS } from '../../core/providers';
import { analyzeImage } from './images';

const PATHS: Record<string, string> = { gemini: '/v1beta', ollama: '' };
const mock = new LLMock({ port: 0 });
mock.on({ predicate: () => true }, { content: 'A red square on a white ground.' });
beforeAll(() => mock.start());
afterAll(() => mock.stop());

it.each(PROVIDER_IDS)('reads the streamed answer of %s about an image', async (provider) => {
  const baseUrl = `${mock.url}${PATHS[provider] ?? '/v1'}`;
  const answer = await analyzeImage(
    { choice: { id: 'api', provider, model: 'seer', baseUrl }, apiKey: 'sk-test', fetch },
    { image: { bytes: new Uint8Array([1, 2, 3]), mediaType: 'image/png' }, question: 'What?' },
    new AbortController().signal,
  );
  expect(answer).toBe('A red square on a white ground.');
});
