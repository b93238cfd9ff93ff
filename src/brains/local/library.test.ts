import { describe, expect, it, vi } from 'vitest';
import type { Device } from './device';
import { DESKTOP, GIB, gate, MODEL, NEVER, scriptedLibrary } from './testing/scripted';

const LARGE = 'Qwen3.5-4B-q4f16_1-MLC';
const ignore = () => {};
const withGpu = (change: object): Partial<Device> => ({ gpu: { ...DESKTOP.gpu, ...change } });
const withLimits = (change: object) => withGpu({ limits: { ...DESKTOP.gpu.limits, ...change } });
const listOn = (change: Partial<Device>) =>
  scriptedLibrary([], { device: { ...DESKTOP, ...change } }).library.list();

describe('fit', () => {
  it.each<[string, Partial<Device>, string, string]>([
    [LARGE, {}, 'good', 'first choice'],
    [LARGE, { gpu: null }, 'no', 'offers none'],
    [LARGE, withGpu({ isSoftware: true }), 'no', 'software'],
    [LARGE, withLimits({ maxStorageBuffersPerShaderStage: 8 }), 'no', 'buffers'],
    [LARGE, withLimits({ maxStorageBufferBindingSize: 2 ** 27 }), 'tight', 'small buffers'],
    [LARGE, { memoryBytes: 4 * GIB }, 'no', 'reports 4 GB'],
    [LARGE, { memoryBytes: null }, 'tight', 'does not say'],
    [LARGE, { freeStorageBytes: GIB }, 'tight', 'room for 1 GB'],
    [MODEL, { gpu: null }, 'good', 'minutes'],
    [MODEL, { memoryBytes: 2 * GIB }, 'tight', 'reports 2 GB'],
    [MODEL, { memoryBytes: 2 * GIB, freeStorageBytes: GIB / 2 }, 'no', 'room for 512 MB'],
    ['Qwen3-1.7B-Q4_K_M', {}, 'tight', 'many minutes'],
    [MODEL, { hasMemory64: false }, 'no', '64-bit'],
  ])('of %s, case %#', async (id, device, fit, reason) => {
    const model = (await listOn(device)).find((listed) => listed.id === id);
    expect(model).toMatchObject({ fit, fitReason: expect.stringContaining(reason) });
  });

  it.each<[Partial<Device>, string]>([
    [{}, LARGE],
    [withGpu({ hasHalfPrecision: false }), 'Qwen3.5-2B-q4f32_1-MLC'],
    [{ memoryBytes: 4 * GIB }, 'Qwen3.5-2B-q4f16_1-MLC'],
    [{ gpu: null }, MODEL],
  ])('puts the best model for the device first, case %#', async (device, id) => {
    expect((await listOn(device))[0].id).toBe(id);
  });
});

describe('a download', () => {
  it('happens once, and adds a model from an address to the list', async () => {
    const fetch = vi.fn();
    const { library } = scriptedLibrary([], { files: { fetch } });
    const id = 'https://models.example/tiny.gguf?download=true';
    await library.download(id, ignore, NEVER);
    await library.download(id, ignore, NEVER);
    expect(fetch).toHaveBeenCalledOnce();
    expect((await library.list()).filter(({ isDownloaded }) => isDownloaded)).toMatchObject([
      { id, name: 'tiny', source: 'models.example', downloadBytes: 1234 },
    ]);
  });

  it.each([
    ['llama', 'no model called “llama”'],
    ['file:///model.gguf', 'no model called'],
    ['https://me:secret@models.example/a.gguf', 'without a user name'],
    ['https://models.example/a-00001-of-00003.gguf', 'split model'],
    [LARGE, '16-bit shaders'],
  ])('of %s is refused before any request', async (id, cause) => {
    const { library, stored } = scriptedLibrary([], {
      device: { ...DESKTOP, ...withGpu({ hasHalfPrecision: false }) },
    });
    await expect(library.download(id, ignore, NEVER)).rejects.toThrow(cause);
    expect(stored.size).toBe(0);
  });

  it('that fills the disk says so and keeps nothing', async () => {
    const install = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
    const { library, stored } = scriptedLibrary([], { files: { install } });
    await expect(library.download(LARGE, ignore, NEVER)).rejects.toThrow('no room left');
    expect(stored.size).toBe(0);
    expect((await library.list()).some(({ isDownloaded }) => isDownloaded)).toBe(false);
  });

  it('that a closed tab left unfinished does not count, and is cleared away', async () => {
    const { library, stored, receipts } = scriptedLibrary();
    await library.download(MODEL, ignore, NEVER);
    stored.add(LARGE);
    receipts.set(LARGE, { id: LARGE, bytes: null, isWhole: false });
    expect((await library.list()).filter(({ isDownloaded }) => isDownloaded)).toMatchObject([
      { id: MODEL },
    ]);
    await library.sweep();
    expect([...stored]).toEqual([MODEL]);
  });

  it('that is cancelled does not clear away the next try', async () => {
    const [started, released] = [gate(), gate()];
    const fetch = vi.fn().mockImplementationOnce(() => {
      started.open();
      return released.opened;
    });
    const { library, stored } = scriptedLibrary([], { files: { fetch } });
    const cancel = new AbortController();
    const cancelled = library.download(MODEL, ignore, cancel.signal);
    await started.opened;
    cancel.abort(new Error('Cancelled'));
    const again = library.download(MODEL, ignore, NEVER);
    released.open();
    await expect(cancelled).rejects.toThrow('Cancelled');
    await again;
    expect([...stored]).toEqual([MODEL]);
  });
});
