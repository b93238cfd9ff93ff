import type { LocalModel } from '../../core/local-models';
import { formatSize } from '../../core/wording';
import type { Model } from './catalogue';
import type { Device, Gpu } from './device';

export type Fit = Pick<LocalModel, 'fit' | 'fitReason'>;

/** wllama cannot seek further into a file. */
export const MAX_GGUF_BYTES = 2 ** 31 - 1;

/** The most that wllama's build lets its WebAssembly memory grow. */
const MAX_WASM_BYTES = 2 ** 32;

/** Time grows with the weights, and a third of this already takes minutes to read a prompt. */
const SLOW_GGUF_BYTES = 10 ** 9;

/** Shares of the device's memory. The system, the browser and the sandboxes need the rest. */
const ROOMY_SHARE = 0.5;
const LARGEST_SHARE = 0.75;

/** Where the browser does not tell its memory, this much is all that a phone can be trusted with. */
const SAFE_UNKNOWN_BYTES = 1.5 * 2 ** 30;

/** WebLLM refuses to start below these. */
const LEAST_LIMITS: Gpu['limits'] = {
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxComputeWorkgroupStorageSize: 2 ** 15,
  maxStorageBuffersPerShaderStage: 10,
};

/** Offered less than this, WebLLM falls back to its least limits, which a large layer can exceed. */
const AMPLE_BUFFER_BYTES = 2 ** 30;

const no = (fitReason: string): Fit => ({ fit: 'no', fitReason });
const tight = (fitReason: string): Fit => ({ fit: 'tight', fitReason });

/** The gravest of what is known against running `model` on `device`. */
export function judgeFit(model: Model, device: Device, isDownloaded: boolean): Fit {
  const doubts = [
    model.engine === 'webgpu' ? judgeGpu(model, device.gpu) : judgeProcessor(model, device),
    judgeMemory(model, device),
    isDownloaded ? null : judgeStorage(model, device),
  ].filter((doubt) => doubt !== null);
  const pace = model.engine === 'cpu' ? ' On the processor, a step can take minutes.' : '';
  const good: Fit = { fit: 'good', fitReason: `${model.about}${pace}`.trim() };
  return doubts.find(({ fit }) => fit === 'no') ?? doubts[0] ?? good;
}

function judgeGpu({ isHalfPrecision }: Model, gpu: Gpu | null): Fit | null {
  if (!gpu) return no('It needs a graphics card, and this browser offers none through WebGPU.');
  if (gpu.isSoftware)
    return no('It needs a graphics card, and this browser only imitates one in software.');
  if (isHalfPrecision && !gpu.hasHalfPrecision)
    return no('This build needs 16-bit shaders, which this graphics card lacks.');
  const names = Object.keys(LEAST_LIMITS) as (keyof Gpu['limits'])[];
  if (names.some((name) => gpu.limits[name] < LEAST_LIMITS[name]))
    return no('This graphics card’s buffers are too small or too few for it.');
  if (gpu.limits.maxStorageBufferBindingSize < AMPLE_BUFFER_BYTES)
    return tight('This graphics card allows only small buffers, so the model may not load.');
  return null;
}

function judgeProcessor({ about, downloadBytes, memoryBytes }: Model, device: Device): Fit | null {
  if (!device.hasMemory64)
    return no(
      'It needs 64-bit WebAssembly, which this browser lacks. Chrome, Edge and Firefox have it.',
    );
  if ((downloadBytes ?? 0) > MAX_GGUF_BYTES || (memoryBytes ?? 0) > MAX_WASM_BYTES)
    return no('It is too large: the processor’s engine takes a file of under 2 GB.');
  if ((downloadBytes ?? 0) > SLOW_GGUF_BYTES)
    return tight(`${about} At this size, a step on the processor can take many minutes.`.trim());
  return null;
}

function judgeMemory({ memoryBytes, downloadBytes }: Model, device: Device): Fit | null {
  const needed = memoryBytes ?? downloadBytes ?? 0;
  const needs = `It needs ${memoryBytes === null ? 'over' : 'about'} ${formatSize(needed)} of memory`;
  if (device.memoryBytes === null)
    return needed > SAFE_UNKNOWN_BYTES
      ? tight(`${needs}, and this browser does not say how much there is.`)
      : null;
  const comparison = `${needs}, and this device reports ${formatSize(device.memoryBytes)}.`;
  if (needed > device.memoryBytes * LARGEST_SHARE) return no(comparison);
  return needed > device.memoryBytes * ROOMY_SHARE ? tight(comparison) : null;
}

function judgeStorage(
  { downloadBytes, memoryBytes }: Model,
  { freeStorageBytes }: Device,
): Fit | null {
  if (freeStorageBytes === null) return null;
  const room = `this browser has room for ${formatSize(freeStorageBytes)}`;
  if (downloadBytes !== null)
    return downloadBytes > freeStorageBytes
      ? no(`It takes ${formatSize(downloadBytes)}, and ${room}.`)
      : null;
  // All of a download is loaded, so the memory that a model needs bounds its size.
  return (memoryBytes ?? 0) > freeStorageBytes ? tight(`The download may not fit: ${room}.`) : null;
}
