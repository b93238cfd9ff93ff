import { Refusal } from '../../core/errors';
import { checkMissionFileSize } from '../../core/mission-file';

const ELSEWHERE = 'You can also download the file and drop it here.';

export function parseAddress(text: string, base: string): URL {
  const address = URL.canParse(text, base) ? new URL(text, base) : null;
  if (!address || !['http:', 'https:'].includes(address.protocol))
    throw new Refusal('The address of a mission file must start with http:// or https://.');
  if (address.username || address.password)
    throw new Refusal(`The address cannot hold a name or a password. ${ELSEWHERE}`);
  return address;
}

/** Sends no cookie and no referrer, and stops as soon as there is too much. */
export async function fetchMissionFile(
  address: URL,
  signal: AbortSignal,
  onProgress: (received: number) => void,
): Promise<Uint8Array> {
  const request = { credentials: 'omit', referrerPolicy: 'no-referrer', signal } as const;
  const response = await fetch(address, request).catch(() => {
    throw new Refusal(
      `${address.host} could not be reached, or does not let other sites read its files (CORS). Its owner can allow that with the header “Access-Control-Allow-Origin: *”. ${ELSEWHERE}`,
    );
  });
  const reader = (response.body ?? new Blob().stream()).getReader();
  try {
    if (!response.ok) throw new Refusal(describeStatus(address, response.status));
    checkMissionFileSize(Number(response.headers.get('content-length')) || 0);
    return await readAll(reader, onProgress);
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

function describeStatus({ host }: URL, status: number): string {
  if (status === 404 || status === 410)
    return `${host} has no file at this address (${status}). Check that the link is complete, or ask for a new one.`;
  if (status === 401 || status === 403)
    return `${host} gives this file only to those who sign in (${status}), which Atrium never does for a link. Download the file and drop it here.`;
  return `${host} answered with an error (${status}). Try again later.`;
}

async function readAll(
  reader: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>,
  onProgress: (received: number) => void,
): Promise<Uint8Array> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => {
      throw new Refusal('The download broke off. Check your connection and try again.');
    });
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    // By content, since servers label unknown files as they please.
    if (received === 0 && /^\s*</.test(new TextDecoder().decode(value.subarray(0, 1024)))) {
      throw new Refusal(
        `This address gives a web page, not a mission file. Use the link to the file itself, often called “Raw” or “Download”. ${ELSEWHERE}`,
      );
    }
    chunks.push(value);
    received += value.length;
    checkMissionFileSize(received);
    onProgress(received);
  }
}
