import { afterEach, expect, it, vi } from 'vitest';
import { openFrame } from './frames';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

it('reports together the frames that fell silent together, and not one that answers', () => {
  vi.useFakeTimers();
  const pinged = vi.spyOn(MessagePort.prototype, 'postMessage');
  const page = { postMessage() {} } as unknown as MessagePort;
  const crashed: string[] = [];
  function open(name: string) {
    const frame = openFrame(page, { module: new Blob() }, () => {
      crashed.push(name);
      frame.destroy();
    });
    const port = pinged.mock.contexts.at(-1) as MessagePort;
    return { ...frame, answer: () => port.onmessage?.(new MessageEvent('message')) };
  }

  const [busy, spare, healthy] = [open('busy'), open('spare'), open('healthy')];
  busy.answer();
  vi.advanceTimersByTime(2000);
  spare.answer();
  vi.advanceTimersByTime(13_000);
  healthy.answer();
  expect(crashed).toEqual([]);
  vi.advanceTimersByTime(1000);
  expect(crashed).toEqual(['busy', 'spare']);
  healthy.destroy();
});
