// A real GGUF file of a few hundred kilobytes: a one-layer Llama whose preferences ignore the prompt.
// It would rather say nothing at all, so whatever it writes is the work of the grammar.

const WIDTH = 32;
const ALIGNMENT = 32;
const [UINT32, INT32, FLOAT32, STRING, ARRAY] = [4, 5, 6, 8, 9];
const [NORMAL, UNKNOWN, CONTROL, BYTE] = [1, 2, 3, 6];

const uint32 = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
const uint64 = (value: number) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer);
const floats = (values: number[]) => Buffer.from(new Float32Array(values).buffer);
const text = (value: string) =>
  Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const field = (key: string, type: number, ...value: Buffer[]) =>
  Buffer.concat([text(key), uint32(type), ...value]);
const list = (key: string, type: number, items: Buffer[]) =>
  field(key, ARRAY, uint32(type), uint64(items.length), ...items);

/** Pairs of letters keep a prompt well inside the context. */
function vocabulary(favourites: string[]): [string, number][] {
  const letters = [...'▁abcdefghijklmnopqrstuvwxyz'];
  const pairs = letters.flatMap((first) => letters.map((second) => first + second));
  const bytes = Array.from(
    { length: 256 },
    (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
  );
  return [
    ['<unk>', UNKNOWN],
    ['<s>', CONTROL],
    ['</s>', CONTROL],
    ...bytes.map((token): [string, number] => [token, BYTE]),
    ...[...letters, ...pairs, ...favourites].map((token): [string, number] => [token, NORMAL]),
  ];
}

/** Each of `replies` is one token. The model writes the first of them that the grammar allows. */
export function tinyGguf(replies: string[]): Buffer {
  const favourites = replies.map((reply) => reply.replaceAll(' ', '▁'));
  const tokens = vocabulary(favourites);
  const ranking = ['</s>', ...favourites].reverse();
  const filled = (value: number, count: number) => new Array(count).fill(value);
  const square = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const tensors = [
    { name: 'token_embd', values: filled(1, WIDTH * tokens.length) },
    {
      name: 'output',
      values: tokens.flatMap(([token]) => filled(ranking.indexOf(token) + 1, WIDTH)),
    },
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => ({
      name,
      values: filled(1, WIDTH),
    })),
    ...square.map((name) => ({ name: `blk.0.${name}`, values: filled(0, WIDTH * WIDTH) })),
  ];
  const sizes = {
    context_length: 4096,
    embedding_length: WIDTH,
    feed_forward_length: WIDTH,
    block_count: 1,
    'attention.head_count': 1,
  };
  const fields = [
    field('general.architecture', STRING, text('llama')),
    ...Object.entries(sizes).map(([key, size]) => field(`llama.${key}`, UINT32, uint32(size))),
    field('llama.attention.layer_norm_rms_epsilon', FLOAT32, floats([1e-5])),
    field('tokenizer.ggml.model', STRING, text('llama')),
    list(
      'tokenizer.ggml.tokens',
      STRING,
      tokens.map(([token]) => text(token)),
    ),
    list(
      'tokenizer.ggml.token_type',
      INT32,
      tokens.map(([, type]) => uint32(type)),
    ),
  ];
  let offset = 0;
  const entries = tensors.map(({ name, values }) => {
    const shape = values.length === WIDTH ? [WIDTH] : [WIDTH, values.length / WIDTH];
    const entry = [
      text(`${name}.weight`),
      uint32(shape.length),
      ...shape.map(uint64),
      uint32(0),
      uint64(offset),
    ];
    offset += values.length * 4;
    return Buffer.concat(entry);
  });
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    uint32(3),
    uint64(tensors.length),
    uint64(fields.length),
    ...fields,
    ...entries,
  ]);
  const padding = Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([header, padding, ...tensors.map(({ values }) => floats(values))]);
}
