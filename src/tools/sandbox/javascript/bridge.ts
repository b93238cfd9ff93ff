// The one function through which the engine's scripts in `guest/` reach the worker.
// Values cross as JSON, because the engine's own string conversion stops at a NUL character.

import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core';
import { messageOf } from '../../../core/errors';
import type { ScriptRun } from '../script/run';
import { type Drive, FileError } from './drive';
import { encodingNamed } from './encodings';

type Service = (...args: never[]) => unknown;

function createServices(run: ScriptRun, drive: Drive): Record<string, Service> {
  return {
    stdout: (text: string) => run.stdout.write(text),
    stderr: (text: string) => run.stderr.write(text),
    encode: (text: string, encoding: string) => encodingNamed(encoding).encode(text),
    decode: (encoding: string, bytes: Uint8Array) => encodingNamed(encoding).decode(bytes),
    decodeLabelled: (label: string, options: TextDecoderOptions, bytes: Uint8Array) =>
      new TextDecoder(label, options).decode(bytes),
    stat: (path: string) => drive.stat(path),
    names: (path: string) => drive.names(path),
    read: (path: string) => drive.read(path),
    write: (path: string, append: boolean, bytes: Uint8Array) => drive.write(path, bytes, append),
    makeFolder: drive.makeFolder.bind(drive),
    remove: drive.remove.bind(drive),
    rename: drive.rename.bind(drive),
  };
}

/** `bridge(service, argumentsAsJson, buffer?)` gives an ArrayBuffer, or `{ value, error }` as JSON. */
export function createBridge(context: QuickJSContext, run: ScriptRun, drive: Drive): QuickJSHandle {
  const services = createServices(run, drive);
  return context.newFunction('bridge', (name, json, buffer?: QuickJSHandle) => {
    try {
      const args = JSON.parse(context.getString(json));
      if (buffer) args.push(context.getArrayBuffer(buffer).consume(({ value }) => value.slice()));
      const value = services[context.getString(name)]?.(...(args as never[]));
      if (value instanceof Uint8Array) return context.newArrayBuffer(value.slice().buffer);
      return context.newString(JSON.stringify({ value }));
    } catch (error) {
      const code = error instanceof FileError ? error.code : undefined;
      return context.newString(JSON.stringify({ error: { message: messageOf(error), code } }));
    }
  });
}
