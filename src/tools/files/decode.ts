import { z } from 'zod';
import { MEGABYTE } from '../../core/limits';
import type { ToolContext } from '../../core/tool';

/** Telling the encoding takes about 30 ms a megabyte, in one go. More than this would delay Stop. */
const MAX_DECODED_IN_PLACE = MEGABYTE;

/** Many times what the largest text that a tool reads needs. */
const DECODE_TIMEOUT_MS = 60_000;

/** The detector's tables are a megabyte of code, which the kernel does not need in order to start. */
function loadDecoder(): Promise<typeof import('../../formats/text')> {
  return import('../../formats/text');
}

export async function isBinaryFile(bytes: Uint8Array): Promise<boolean> {
  return (await loadDecoder()).isBinary(bytes);
}

export async function decodeFile(
  bytes: Uint8Array,
  { files, sandbox, signal }: ToolContext,
): Promise<string> {
  if (bytes.length <= MAX_DECODED_IN_PLACE) return (await loadDecoder()).decodeText(bytes);
  const options = {
    signal,
    timeoutMs: DECODE_TIMEOUT_MS,
    readBlob: (hash: string) => files.readBlob(hash),
  };
  return z.string().parse(await sandbox.run('text', bytes, options));
}
