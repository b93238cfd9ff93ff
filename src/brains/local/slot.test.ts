import { afterEach, expect, it, vi } from 'vitest';
import {
  ENDING,
  gate,
  MODEL,
  partsOf,
  type Reply,
  requestOf,
  scriptedLibrary,
  textOf,
} from './testing/scripted';

const say = (text: string) => JSON.stringify({ say: text });

/** Like an engine in mid-prefill, it notices an abort only when it is released. */
function busy() {
  const [started, released] = [gate(), gate()];
  const reply: Reply = async ({ onText, onReading }, signal) => {
    onReading(0.5);
    started.open();
    await released.opened;
    signal.throwIfAborted();
    onText(say('first'));
    return ENDING;
  };
  return { reply, started: started.opened, release: released.open };
}

afterEach(() => vi.useRealTimers());

it('stops a running request at once, and starts the next when the same engine is free', async () => {
  const first = busy();
  const { brainOf, prompts, lives, progress } = scriptedLibrary([first.reply, say('second')]);
  const brain = await brainOf();
  const stop = new AbortController();
  const [stopped, next] = [partsOf(brain, requestOf(), stop.signal), partsOf(brain)];
  await first.started;
  stop.abort(new Error('Stop'));
  await expect(stopped).rejects.toThrow('Stop');
  expect(prompts).toHaveLength(1);
  expect(progress).toEqual([{ stage: 'Reading the conversation', fraction: 0.5 }, null]);
  first.release();
  expect(textOf(await next)).toBe('second');
  expect(lives).toHaveLength(1);
});

it('stops a waiting request without touching the running one', async () => {
  const first = busy();
  const { brainOf, progress } = scriptedLibrary([first.reply, say('third')]);
  const brain = await brainOf();
  const stop = new AbortController();
  const [running, waiting, last] = [
    partsOf(brain),
    partsOf(brain, requestOf(), stop.signal),
    partsOf(brain),
  ];
  await first.started;
  stop.abort(new Error('Stop'));
  await expect(waiting).rejects.toThrow('Stop');
  expect(progress).not.toContain(null);
  first.release();
  expect([textOf(await running), textOf(await last)]).toEqual(['first', 'third']);
});

it('keeps one model loaded at a time', async () => {
  const { brainOf, lives } = scriptedLibrary([say('one')]);
  const one = await brainOf();
  await brainOf('Qwen3-1.7B-Q4_K_M');
  await partsOf(one);
  expect(lives.map(({ aborted }) => aborted)).toEqual([true, true, false]);
});

it('frees a model that has been idle', async () => {
  vi.useFakeTimers();
  const { brainOf, lives } = scriptedLibrary();
  await brainOf();
  expect(lives[0].aborted).toBe(false);
  await vi.runAllTimersAsync();
  expect(lives[0].aborted).toBe(true);
});

it('fails a request whose model is deleted, and says that it is missing from then on', async () => {
  const first = busy();
  const { library, brainOf } = scriptedLibrary([first.reply]);
  const brain = await brainOf();
  const running = partsOf(brain);
  await first.started;
  await Promise.all([library.remove(MODEL), expect(running).rejects.toThrow('was deleted')]);
  await expect(partsOf(brain)).rejects.toThrow('Qwen3 0.6B is not in this browser');
});

it.each([
  ['The WebGPU device was lost while loading the model.', 'graphics card stopped'],
  ['The current Object has already been disposed', 'graphics card stopped'],
  ['Model not loaded before trying to complete ChatCompletionRequest.', 'graphics card stopped'],
  ['(ABORT) std::bad_alloc', 'too little memory'],
  ['unreachable', 'stopped working'],
])('explains “%s”, and starts afresh', async (words, cause) => {
  const { brainOf, lives } = scriptedLibrary([new Error(words), say('again')]);
  const brain = await brainOf();
  await expect(partsOf(brain)).rejects.toThrow(cause);
  expect(textOf(await partsOf(brain))).toBe('again');
  expect(lives.map(({ aborted }) => aborted)).toEqual([true, false]);
});
