/** A failure whose message is written for the person or the model: it names the cause and, if there is one, the fix. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
