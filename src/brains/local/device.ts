/** What the browser tells of this device. Null is what it does not tell. */
export interface Device {
  gpu: Gpu | null;
  /** Rounded to a power of two, and capped by the browser. */
  memoryBytes: number | null;
  freeStorageBytes: number | null;
  hasMemory64: boolean;
}

export interface Gpu {
  isSoftware: boolean;
  hasHalfPrecision: boolean;
  limits: Pick<
    GPUSupportedLimits,
    | 'maxBufferSize'
    | 'maxStorageBufferBindingSize'
    | 'maxComputeWorkgroupStorageSize'
    | 'maxStorageBuffersPerShaderStage'
  >;
}

/** A module that declares one 64-bit memory and nothing else. */
const MEMORY64_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 0]);

export async function inspectDevice(): Promise<Device> {
  const { deviceMemory } = navigator as { deviceMemory?: number };
  const [gpu, { quota, usage = 0 }] = await Promise.all([
    inspectGpu(),
    navigator.storage.estimate(),
  ]);
  return {
    gpu,
    memoryBytes: deviceMemory ? deviceMemory * 2 ** 30 : null,
    freeStorageBytes: quota === undefined ? null : Math.max(quota - usage, 0),
    hasMemory64: WebAssembly.validate(MEMORY64_PROBE),
  };
}

/** Asks for the adapter that WebLLM will ask for. */
async function inspectGpu(): Promise<Gpu | null> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return null;
  return {
    isSoftware: adapter.info.isFallbackAdapter,
    hasHalfPrecision: adapter.features.has('shader-f16'),
    limits: adapter.limits,
  };
}
