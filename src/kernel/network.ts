import { Refusal } from '../core/errors';

/** The kernel's only way out: a `fetch` that reaches one origin, sends no cookies and follows no redirect. */
export function fetchOnly(origin: string, platformFetch: typeof fetch): typeof fetch {
  return async (input, init) => {
    const target = new URL(input instanceof Request ? input.url : input).origin;
    if (target !== origin) throw new Refusal(`Atrium is not allowed to contact ${target}.`);
    return platformFetch(input, {
      ...init,
      credentials: 'omit',
      redirect: 'error',
      referrerPolicy: 'no-referrer',
    });
  };
}
