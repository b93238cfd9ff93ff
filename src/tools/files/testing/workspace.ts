import { gzipSync } from 'node:zlib';
import { createHarness, type HarnessOptions } from '../../../kernel/testing/harness';
import { fileTools } from '../index';

export function workspaceWith(files: HarnessOptions['files']) {
  return createHarness({ files, tools: fileTools });
}

/** "café;€5" and a line break, as Excel on Windows saves it. */
export const WINDOWS_1252 = new Uint8Array([0x63, 0x61, 0x66, 0xe9, 0x3b, 0x80, 0x35, 0x0d, 0x0a]);

export const UTF_16 = new Uint8Array(Buffer.from('\ufeffcafé;€5\r\n', 'utf16le'));

export const BINARY = new Uint8Array(gzipSync(Array.from({ length: 200 }, (_, n) => n).join()));
