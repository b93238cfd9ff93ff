// The worker's end of the port. The build joins this file and one program into a module.

import { messageOf, Refusal } from '../../core/errors';
import type { JobRunner } from '../../core/sandbox';
import type { BootFiles, KernelMessage, SnapshotHost, WorkerMessage } from './protocol';

interface PendingRead {
  resolve(bytes: Uint8Array): void;
  reject(error: Error): void;
}

/** After a trap or a failed allocation, an engine's memory can no longer be relied on. */
function isCrash(error: unknown): boolean {
  if (error instanceof WebAssembly.RuntimeError) return true;
  return error instanceof RangeError && /memory|allocation|call stack/i.test(error.message);
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

export function serveProgram(
  start: (host: SnapshotHost) => Promise<JobRunner>,
  port: MessagePort,
): void {
  const send = (message: WorkerMessage): void => port.postMessage(message);
  const reads = new Map<number, PendingRead>();
  let readCount = 0;
  let runJob: JobRunner;

  function createHost({ assets, snapshot }: BootFiles): SnapshotHost {
    return {
      async readAsset(name) {
        const asset = assets[name];
        if (!asset) throw new Error(`${name} is not among this program's assets.`);
        return bytesOf(asset);
      },
      readBlob: (hash) =>
        new Promise((resolve, reject) => {
          const id = readCount++;
          reads.set(id, { resolve, reject });
          send({ type: 'read', id, hash });
        }),
      readSnapshot: async () => snapshot && bytesOf(snapshot),
      keepSnapshot: (bytes) => send({ type: 'snapshot', snapshot: new Blob([bytes as BlobPart]) }),
    };
  }

  async function handle(message: KernelMessage): Promise<void> {
    if (message.type === 'boot') {
      runJob = await start(createHost(message));
      send({ type: 'ready' });
    } else if (message.type === 'job') {
      send({ type: 'reply', value: await runJob(message.job) });
    } else {
      const read = reads.get(message.id);
      reads.delete(message.id);
      if (message.type === 'content') read?.resolve(message.bytes);
      else read?.reject(new Refusal(message.message));
    }
  }

  port.onmessage = ({ data }: MessageEvent<KernelMessage>): void => {
    handle(data).catch((error: unknown) => {
      send({ type: 'error', message: messageOf(error), crashed: isCrash(error) });
    });
  };
}
