// page → relay frame (our origin, empty) → sandboxed frame (opaque origin) → worker
//
// A srcdoc frame inherits its parent's CSP. The relay has none, so the page's can stay strict.

import { frameDocument, WORKER_URL } from './frame-document';
import type { FrameRequest, OpenFrame } from './frame-requests';
import { servedFiles } from './served-files';

function fillRelay(relay: HTMLIFrameElement, request: OpenFrame): void {
  const { module, workerPort, framePort } = request;
  const relayDocument = relay.contentDocument;
  if (!relayDocument) {
    framePort.postMessage('its frame did not load');
    return;
  }
  const frame = relayDocument.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = frameDocument(request.allowsEval);
  const boot = (): void => {
    // An opaque origin has no name to address it by.
    frame.contentWindow?.postMessage({ module, workerUrl: WORKER_URL }, '*', [
      workerPort,
      framePort,
    ]);
  };
  frame.addEventListener('load', boot, { once: true });
  relayDocument.body.append(frame);
}

function openRelay(request: OpenFrame, baseUrl: string): HTMLIFrameElement {
  const relay = document.createElement('iframe');
  relay.style.display = 'none';
  relay.title = 'Sandbox';
  relay.src = new URL(servedFiles().relay, baseUrl).href;
  relay.addEventListener('load', () => fillRelay(relay, request), { once: true });
  document.body.append(relay);
  return relay;
}

/** Opens and removes frames for the kernel worker. Gives the function that removes them all. */
export function serveSandboxFrames(port: MessagePort, baseUrl: string): () => void {
  const relays = new Map<number, HTMLIFrameElement>();
  port.onmessage = ({ data: request }: MessageEvent<FrameRequest>): void => {
    if (request.type === 'open') {
      relays.set(request.id, openRelay(request, baseUrl));
    } else {
      relays.get(request.id)?.remove();
      relays.delete(request.id);
    }
  };
  return () => {
    port.close();
    for (const relay of relays.values()) relay.remove();
    relays.clear();
  };
}
