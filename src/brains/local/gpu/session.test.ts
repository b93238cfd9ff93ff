import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { expect, it, vi } from 'vitest';
import { CATALOGUE } from '../catalogue';
import { type ChatMessage, CONTEXT_TOKENS } from '../engine';
import { isFileOf } from './files';
import { type WebLlm, WebLlmSession } from './session';

const GPU_MODELS = CATALOGUE.filter(({ engine }) => engine === 'webgpu');
const CHAT: ChatMessage[] = [{ role: 'user', content: 'Hello' }];
const promptOf = (messages: ChatMessage[]) => ({
  messages,
  schema: { type: 'object' },
  maxTokens: 9,
  temperature: 0.1,
});

async function openSession(id = 'Qwen3.5-2B-q4f16_1-MLC', mayDownload = false) {
  const [unlock, forbidDownloads] = [vi.fn(), vi.fn()];
  const create = vi.fn(async function* (_request: object) {
    try {
      for (const content of ['{', '}']) yield { choices: [{ delta: { content } }] };
      yield { choices: [{ delta: {}, finish_reason: 'length' }] };
      yield { choices: [], usage: { prompt_tokens: 20, completion_tokens: 2 } };
    } finally {
      unlock();
    }
  });
  const engine = {
    reload: vi.fn(),
    setInitProgressCallback: vi.fn(),
    chat: { completions: { create } },
  };
  const session = new WebLlmSession(engine as unknown as WebLlm, forbidDownloads);
  await session.load(id, mayDownload, () => {});
  return { session, create, unlock, forbidDownloads };
}

it.each(GPU_MODELS)(
  '$id agrees with WebLLM’s own list, and deleting it touches no other model',
  (model) => {
    const record = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === model.id);
    expect(record).toMatchObject({
      model: model.address,
      overrides: { context_window_size: CONTEXT_TOKENS },
    });
    expect(model.memoryBytes).toBe(Math.round(record?.vram_required_MB ?? 0) * 2 ** 20);
    for (const address of [`${record?.model}/resolve/main/tokenizer.json`, record?.model_lib ?? ''])
      expect(GPU_MODELS.filter(({ id }) => isFileOf(id, address))).toEqual([model]);
  },
);

it('lets only the first load download', async () => {
  expect((await openSession(undefined, true)).forbidDownloads).not.toHaveBeenCalled();
  expect((await openSession(undefined, false)).forbidDownloads).toHaveBeenCalled();
});

it('sends the schema as text, and switches off thinking only where a model has it', async () => {
  const [qwen, llama] = [
    await openSession(),
    await openSession('Llama-3.2-3B-Instruct-q4f16_1-MLC'),
  ];
  for (const { session } of [qwen, llama]) await session.generate(promptOf(CHAT), () => {});
  expect(qwen.create.mock.calls[0][0]).toMatchObject({
    response_format: { type: 'json_object', schema: '{"type":"object"}' },
    extra_body: { enable_thinking: false },
  });
  expect(llama.create.mock.calls[0][0]).not.toHaveProperty('extra_body');
});

it('counts the cached part of a chat that continues, which WebLLM leaves out', async () => {
  const { session } = await openSession();
  await session.generate(promptOf(CHAT), () => {});
  const continued = promptOf([...CHAT, { role: 'assistant', content: '{}' }, ...CHAT]);
  expect(await session.generate(continued, () => {})).toEqual({
    isCut: true,
    usage: { input: 42, output: 2, cached: 22 },
  });
  expect((await session.generate(promptOf(CHAT), () => {})).usage.input).toBe(20);
});

it('releases the engine when interrupted, and runs the next prompt whole', async () => {
  const { session, unlock } = await openSession();
  const [first, second] = [vi.fn(() => session.interrupt()), vi.fn()];
  await session.generate(promptOf(CHAT), first);
  expect(unlock).toHaveBeenCalledOnce();
  await session.generate(promptOf(CHAT), second);
  expect([first.mock.calls, second.mock.calls]).toEqual([[['{']], [['{'], ['}']]]);
});
