import { serveSandboxFrames } from '../../tools/sandbox/browser/page';
import { type Boot, type BootReply, endOfLife, namesFor } from '../channels';
import { newSystemId } from '../system';

/** Waits to be the leading tab, then keeps a kernel running. Rejects, and lets another tab try, if one cannot start. */
export async function standForLeader(baseUrl: string): Promise<void> {
  await navigator.locks.request(namesFor(baseUrl).leaderLock, async () => {
    for (;;) await runKernel(baseUrl);
  });
}

/** Resolves when the kernel's worker has died. */
async function runKernel(baseUrl: string): Promise<void> {
  const worker = new Worker(new URL('../worker/entry.ts', import.meta.url), {
    type: 'module',
    name: 'kernel',
  });
  const { port1, port2 } = new MessageChannel();
  const closeFrames = serveSandboxFrames(port1, baseUrl);
  const boot: Boot = { baseUrl, kernel: newSystemId(), frames: port2 };
  try {
    await new Promise<void>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<BootReply>) =>
        data.ok ? resolve() : reject(new Error(data.message));
      worker.onerror = ({ message }) =>
        reject(new Error(message || 'Its code could not be loaded.'));
      worker.postMessage(boot, [port2]);
    });
    await endOfLife(namesFor(baseUrl).lifeLock(boot.kernel));
  } finally {
    worker.terminate();
    closeFrames();
  }
}
