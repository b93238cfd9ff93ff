import type { Enclosure } from '../connection';
import type { FrameRequest, OpenFrame } from './frame-requests';

/**
 * No event tells of a frame whose process has died, so the frame is asked. Its thread is idle
 * however busy its worker is. Misses are counted, not timed, so a sleeping laptop is no crash.
 */
const PING_INTERVAL_MS = 1000;
const MAX_MISSED_PINGS = 15;

/** The detail is untrusted, and goes inside a sentence. */
const MAX_DETAIL_LENGTH = 500;

interface Watch {
  missed: number;
  onCrash(detail: string): void;
}

const watches = new Set<Watch>();
let frameCount = 0;

/** Frames can share a process. All the silent ones go together, so the next job gets none of them. */
function reportSilentFrames(): void {
  for (const { missed, onCrash } of watches) {
    if (missed > MAX_MISSED_PINGS / 2) onCrash('its sandbox stopped answering');
  }
}

function watchFrame(port: MessagePort, onCrash: Watch['onCrash']): () => void {
  // Until the first answer the frame is still loading, which the boot's time limit covers.
  const watch: Watch = { missed: Number.NEGATIVE_INFINITY, onCrash };
  watches.add(watch);
  port.onmessage = ({ data }: MessageEvent<unknown>): void => {
    watch.missed = 0;
    if (typeof data === 'string') onCrash(data.slice(0, MAX_DETAIL_LENGTH));
  };
  port.postMessage(null);
  const timer = setInterval(() => {
    port.postMessage(null);
    if (++watch.missed > MAX_MISSED_PINGS) reportSilentFrames();
  }, PING_INTERVAL_MS);
  return () => {
    watches.delete(watch);
    clearInterval(timer);
    port.close();
  };
}

/** Has the page start a program's worker in a frame of its own. */
export function openFrame(
  page: MessagePort,
  program: Pick<OpenFrame, 'module' | 'allowsEval'>,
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
