import { Refusal } from '../../core/errors';
import type { Address } from './address';

/** The same request may succeed if it is sent again. */
export class PassingFailure extends Refusal {
  constructor(
    message: string,
    /** How long the server asked to be left alone. */
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

/** The server gives out the model's reasoning, but does not take it back. */
export class ReasoningRefused extends Refusal {}

/** A browser gives one and the same error for all three causes. */
export function unreachable(address: Address): Refusal {
  return new Refusal(
    `Could not reach ${address.host}. The server may be down, its CORS settings may not allow this site, or the browser may lack the permission to reach the local network. ` +
      'Start the server, allow this site in it (OLLAMA_ORIGINS for Ollama, "Enable CORS" in LM Studio), and allow local network access in the site settings of the browser. ' +
      addressAdvice(address),
  );
}

export function wrongAddress(address: Address): Refusal {
  return new Refusal(
    `${address.baseUrl} does not answer as a model server does. ${addressAdvice(address)}`,
  );
}

export function cutShort({ host }: Address): Refusal {
  return new PassingFailure(
    `The answer from ${host} broke off before its end. Check the server and the connection, then try again.`,
  );
}

export function addressAdvice({ baseUrl }: Address): string {
  return /\/v\d/.test(new URL(baseUrl).pathname)
    ? 'Check the address in Settings.'
    : `Most addresses end in /v1: try ${baseUrl}/v1 in Settings.`;
}
