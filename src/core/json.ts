export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export function encodeJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

/** For JSON that Atrium itself wrote. Users' files go through `formats/`. */
export function decodeJson<Value>(bytes: Uint8Array): Value {
  return JSON.parse(new TextDecoder().decode(bytes)) as Value;
}
