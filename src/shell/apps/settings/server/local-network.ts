const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;

/** The request waits while the browser's question is open, so this is time to read and answer it. */
const PROMPT_MS = 30_000;

/**
 * Chrome asks whether a site may reach this machine only for a request that the page makes on a click.
 * The kernel's worker then has the same permission. The request carries no key, and its answer is not read.
 */
export async function askForLoopback(
  server: URL,
  pageHost: string = location.hostname,
  send: typeof fetch = fetch,
): Promise<void> {
  if (!LOOPBACK.test(server.hostname) || LOOPBACK.test(pageHost)) return;
  // The kernel's own request follows, and names the cause of a failure.
  await send(server.origin, {
    mode: 'no-cors',
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.timeout(PROMPT_MS),
  }).catch(() => undefined);
}
