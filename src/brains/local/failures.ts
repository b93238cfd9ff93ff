import { ContextOverflow, messageOf, Refusal } from '../../core/errors';

/** Both engines report across a worker's boundary, which keeps only an error's words. */
const OVERFLOW =
  /exceeds? (the available context size|context window size)|larger than the max context/i;

export const NO_ROOM =
  'This browser has no room left for the model. Free some disk space or delete another model, then try again. A private window has very little room.';

export const FILES_MISSING =
  'Some of the model’s files are gone from this browser. In Settings, under Brain, delete it and download it again.';

const CAUSES: [RegExp, string][] = [
  [/QuotaExceeded|quota exceeded|no space/i, NO_ROOM],
  [
    /device (was |is )?lost|DeviceLost|Model not loaded|already been disposed|Instance (reference|dropped)|unmapped before/i,
    'The graphics card stopped running the model, which happens when it runs out of memory or the computer sleeps. Try again, or choose a smaller model.',
  ],
  [
    /out of memory|\bOOM\b|bad_alloc|(failed|unable) to allocate|cannot (allocate|enlarge)|allocation failed|could not allocate/i,
    'There is too little memory for this model. Close other tabs and try again, or choose a smaller model.',
  ],
  [
    /compatible GPU|WebGPUNotAvailable|ShaderF16Support|Cannot initialize runtime/i,
    'This browser offers no graphics card that can run the model. Choose one that runs on the processor.',
  ],
  [
    /failed to fetch|network ?error|TypeError: load failed|Request failed|dynamically imported/i,
    'A file that the model needs could not be fetched. Check the connection and try again.',
  ],
];

export function isOverflow(error: unknown): boolean {
  return error instanceof ContextOverflow || OVERFLOW.test(messageOf(error));
}

export function overflow(): ContextOverflow {
  return new ContextOverflow('The conversation is longer than this model can read.');
}

/** An engine's or the browser's error, as a cause and a fix. */
export function explain(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (isOverflow(error)) return overflow();
  const words = String(error);
  if (words.includes(FILES_MISSING)) return new Refusal(FILES_MISSING);
  const [, cause] = CAUSES.find(([pattern]) => pattern.test(words)) ?? [];
  return new Refusal(
    cause ?? `The model stopped working. Try again, and it starts afresh. (${messageOf(error)})`,
  );
}
