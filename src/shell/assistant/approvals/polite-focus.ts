/** Longer than the pause before a held key repeats, and than the gap in a double press. */
const QUIET_MS = 1000;

/** Where the person is in the middle of something. An empty field counts: they may be about to type. */
const IN_USE =
  'input, textarea, select, [contenteditable], [role=dialog], [role=alertdialog], [role=menu], [data-approval]';

let lastKeyAt = Number.NEGATIVE_INFINITY;

addEventListener(
  'keydown',
  () => {
    lastKeyAt = performance.now();
  },
  { capture: true },
);

/**
 * Focuses an element once it is in sight and the keyboard is at rest, unless the focus is in use.
 * Gives the function that cancels.
 */
export function focusPolitely(element: HTMLElement): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const observer = new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (entries.at(-1)?.isIntersecting) tryFocus();
  });

  function tryFocus(): void {
    if (performance.now() - lastKeyAt < QUIET_MS) {
      timer = setTimeout(tryFocus, QUIET_MS);
      return;
    }
    observer.disconnect();
    if (!document.activeElement?.closest(IN_USE)) element.focus({ preventScroll: true });
  }

  observer.observe(element);
  return () => {
    observer.disconnect();
    clearTimeout(timer);
  };
}
