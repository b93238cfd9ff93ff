import type { Enclosure } from '../connection';
import type { FrameRequest, OpenFrame } from './frame-requests';

/**
 * No event tells of a frame whose process has died, so the frame is asked. Its thread is idle
 * however busy its worker is. Misses are counted, not timed, so a sleeping laptop is no crash.
 */
const PING_INTERVAL_MS = 1000;
const MAX_MISSED_PINGS = 15;

let frameCount = 0;

function watchFrame(port: MessagePort, onCrash: (detail: string) => void): () => void {
  // Until the first answer the frame is still loading, which the boot's time limit covers.
  let missed = Number.NEGATIVE_INFINITY;
  port.onmessage = ({ data }: MessageEvent<unknown>): void => {
    missed = 0;
    if (typeof data === 'string') onCrash(data.slice(0, 500));
  };
  port.postMessage(null);
  const timer = setInterval(() => {
    port.postMessage(null);
    if (++missed > MAX_MISSED_PINGS) onCrash('its sandbox stopped answering');
  }, PING_INTERVAL_MS);
  return () => {
    clearInterval(timer);
    port.close();
  };
}

/** Has the page start a program's worker in a frame of its own. */
export function openFrame(
  page: MessagePort,
  program: Pick<OpenFrame, 'module' | 'needsEval'>,
  onCrash: (detail: string) => void,
): Enclosure {
  const id = frameCount++;
  const { port1: toWorker, port2: workerPort } = new MessageChannel();
  const { port1: toFrame, port2: framePort } = new MessageChannel();
  const open: FrameRequest = { type: 'open', id, ...program, workerPort, framePort };
  page.postMessage(open, [workerPort, framePort]);
  const stopWatching = watchFrame(toFrame, onCrash);
  return {
    port: toWorker,
    destroy() {
      stopWatching();
      page.postMessage({ type: 'close', id } satisfies FrameRequest);
    },
  };
}
