import { Refusal } from '../../core/errors';
import type { LocalModel } from '../../core/local-models';
import { CONTEXT_TOKENS } from './engine';

export interface Model
  extends Pick<LocalModel, 'id' | 'name' | 'engine' | 'downloadBytes' | 'memoryBytes'> {
  address: string;
  /** What to expect of it, in a sentence. */
  about: string;
  /** Of a WebGPU build: whether it computes in 16 bits, which needs `shader-f16`. */
  isHalfPrecision?: boolean;
}

const HUB = 'https://huggingface.co';
const MEBIBYTE = 2 ** 20;

/** The engine's own code, buffers and vocabulary, beside the weights and the context. An estimate. */
const CPU_OVERHEAD_BYTES = 200 * MEBIBYTE;

/** `mebibytes` is `vram_required_MB` of WebLLM's prebuilt config, for the 16-bit and the 32-bit build. */
function gpuBuilds(
  stem: string,
  name: string,
  mebibytes: [number, number],
  about: string,
): Model[] {
  return mebibytes.map((memory, index) => {
    const isHalfPrecision = index === 0;
    const id = `${stem}-q4f${isHalfPrecision ? 16 : 32}_1-MLC`;
    const address = `${HUB}/mlc-ai/${id}`;
    const memoryBytes = memory * MEBIBYTE;
    return {
      id,
      name,
      engine: 'webgpu',
      address,
      about,
      isHalfPrecision,
      downloadBytes: null,
      memoryBytes,
    };
  });
}

/** `cacheWidth` is layers × key-value heads × head size; each token keeps a 16-bit key and value of it. */
function cpuModel(
  facts: Pick<Model, 'id' | 'name' | 'about'> & { path: string; bytes: number; cacheWidth: number },
): Model {
  const { path, bytes, cacheWidth, ...named } = facts;
  return {
    ...named,
    engine: 'cpu',
    address: `${HUB}/${path}`,
    downloadBytes: bytes,
    memoryBytes: bytes + cacheWidth * 4 * CONTEXT_TOKENS + CPU_OVERHEAD_BYTES,
  };
}

/** The most capable first, for each engine. */
export const CATALOGUE: readonly Model[] = [
  ...gpuBuilds(
    'Qwen3.5-4B',
    'Qwen3.5 4B',
    [3868, 4680],
    'The largest here, and the first choice if it fits.',
  ),
  ...gpuBuilds('Qwen3.5-2B', 'Qwen3.5 2B', [2245, 2592], 'Lighter and quicker, for short jobs.'),
  ...gpuBuilds(
    'Llama-3.2-3B-Instruct',
    'Llama 3.2 3B',
    [2264, 2952],
    'Meta’s small model, under its own licence.',
  ),
  cpuModel({
    id: 'Qwen3-1.7B-Q4_K_M',
    name: 'Qwen3 1.7B',
    about: 'The largest for the processor.',
    path: 'unsloth/Qwen3-1.7B-GGUF/resolve/main/Qwen3-1.7B-Q4_K_M.gguf',
    bytes: 1_107_409_472,
    cacheWidth: 28 * 8 * 128,
  }),
  cpuModel({
    id: 'Qwen2.5-1.5B-Instruct-Q4_K_M',
    name: 'Qwen2.5 1.5B',
    about: 'Nearly as large, in less memory.',
    path: 'Qwen/Qwen2.5-1.5B-Instruct-GGUF/resolve/main/qwen2.5-1.5b-instruct-q4_k_m.gguf',
    bytes: 1_117_320_736,
    cacheWidth: 28 * 2 * 128,
  }),
  cpuModel({
    id: 'Qwen3-0.6B-Q8_0',
    name: 'Qwen3 0.6B',
    about: 'The smallest here, for one simple step at a time.',
    path: 'Qwen/Qwen3-0.6B-GGUF/resolve/main/Qwen3-0.6B-Q8_0.gguf',
    bytes: 639_446_688,
    cacheWidth: 28 * 8 * 128,
  }),
];

/** A model of the catalogue, or the GGUF file at an address. */
export function findModel(id: string): Model {
  const listed = CATALOGUE.find((model) => model.id === id);
  if (listed) return listed;
  if (!/^https?:\/\//i.test(id) || !URL.canParse(id)) {
    throw new Refusal(
      `There is no model called “${id}”. Choose one in Settings, under Brain, or give the full address of a GGUF file.`,
    );
  }
  const { pathname, host, username, password } = new URL(id);
  if (username || password)
    throw new Refusal('Give the model’s address without a user name or password.');
  if (/-\d{5}-of-(?!00001)\d{5}\.gguf$/i.test(pathname))
    throw new Refusal(
      'That is one part of a split model. Give the address of a model in a single GGUF file.',
    );
  const name = pathname.replace(/^.*\/|\.gguf$/gi, '') || host;
  return {
    id,
    name,
    engine: 'cpu',
    address: id,
    about: '',
    downloadBytes: null,
    memoryBytes: null,
  };
}
