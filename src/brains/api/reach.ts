// A browser gives one and the same error for a server that is down, a CORS refusal and a missing
// permission to reach the local network. This tells them apart where it can.

import { Refusal } from '../../core/errors';
import type { Address } from './address';
import { addressAdvice } from './failures';

/** Resolves if the server's origin gives any answer to a `no-cors` request, which CORS cannot stop. */
export type Probe = (signal: AbortSignal) => Promise<unknown>;

/** Any server that is up answers an empty request well within this. */
const PROBE_TIMEOUT_MS = 3000;

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE = /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|.+\.local)$/;

const ALLOW_NETWORK = 'allow local network access in the site settings of the browser';

export async function explainUnreachable(address: Address, probe?: Probe): Promise<Refusal> {
  const { host } = address;
  const answered = await probe?.(AbortSignal.timeout(PROBE_TIMEOUT_MS)).then(
    () => true,
    () => false,
  );
  if (answered) {
    return new Refusal(
      `${host} is up, but the browser may not read its answer: its CORS settings do not allow this site, or it redirects. To mend it, ${corsAdvice(address)}. ${addressAdvice(address)}`,
    );
  }
  const permission = await permissionFor(address);
  if (permission === 'denied') {
    return new Refusal(
      `The browser does not let this site reach ${host}. To mend it, ${ALLOW_NETWORK}.`,
    );
  }
  if (answered === false && permission === 'granted') {
    return new Refusal(
      `Nothing answers at ${host}: the server is down, or this device is offline. Start the server, and check the connection and the address in Settings.`,
    );
  }
  return new Refusal(
    `Could not reach ${host}. The server may be down, its CORS settings may not allow this site, or the browser may lack the permission to reach the local network. ` +
      `Start the server, ${corsAdvice(address)}, and ${ALLOW_NETWORK}. ${addressAdvice(address)}`,
  );
}

function corsAdvice({ provider }: Address): string {
  const site = globalThis.location?.origin ?? 'this site';
  return provider === 'ollama'
    ? `add ${site} to OLLAMA_ORIGINS and restart Ollama`
    : `allow ${site} in the server ("Enable CORS" in LM Studio, OLLAMA_ORIGINS for Ollama)`;
}

/** `granted` where none is needed, and `prompt` where the browser does not say. */
async function permissionFor({ baseUrl }: Address): Promise<PermissionState> {
  const { hostname, protocol } = new URL(baseUrl);
  if (LOOPBACK.test(globalThis.location?.hostname ?? '')) return 'granted';
  const isLoopback = LOOPBACK.test(hostname);
  if (!isLoopback && !PRIVATE.test(hostname)) return protocol === 'https:' ? 'granted' : 'prompt';
  const name = (isLoopback ? 'loopback-network' : 'local-network') as PermissionName;
  try {
    return (await navigator.permissions.query({ name })).state;
  } catch {
    return 'prompt';
  }
}
