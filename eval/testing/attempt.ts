import type { Attempt } from '../job';

export function filesOf(contents: Record<string, string | Uint8Array>) {
  return new Map(Object.entries(contents).map(([path, content]) => [path, Buffer.from(content)]));
}

export function attemptWith(fields: Partial<Attempt>): Attempt {
  const empty = { before: new Map(), after: new Map(), tools: [] };
  return { goal: '', ending: 'done', answer: '', probed: '', ...empty, ...fields };
}
