/**
 * The worker's own source. It is a `data:` URL because a `blob:` module worker cannot start in an
 * opaque origin. A rejection would go unheard, so a failed import is sent to the frame.
 */
const WORKER_SOURCE = `
  onmessage = ({ data, ports }) => {
    onmessage = null;
    import(URL.createObjectURL(data)).then((module) => module.serve(ports[0])).catch((error) => {
      postMessage(String(error));
    });
  };`;

/** All that runs in the document. Programs stay in the worker, which cannot navigate or use WebRTC. */
const FRAME_SOURCE = `
  onmessage = ({ source, data, ports: [workerPort, framePort] }) => {
    if (source !== parent.parent) return;
    onmessage = null;
    const worker = new Worker(data.workerUrl, { type: 'module' });
    worker.onmessage = (event) => framePort.postMessage(String(event.data));
    worker.postMessage(data.module, [workerPort]);
    framePort.onmessage = () => framePort.postMessage(null);
  };`;

export const WORKER_URL = `data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`;

/**
 * The worker inherits this policy, which names no host and so allows no request.
 * Inline script is safe here: the markup is constant, and the worker has no way to add to it.
 */
export function frameDocument(allowsEval: boolean): string {
  const compiling = allowsEval ? 'unsafe-eval' : 'wasm-unsafe-eval';
  const policy = `default-src 'none'; script-src 'unsafe-inline' '${compiling}' blob:; worker-src data:`;
  return `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <script>${FRAME_SOURCE}</script>`;
}
