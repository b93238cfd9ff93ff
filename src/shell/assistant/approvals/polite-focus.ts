/** Longer than the pause before a held key repeats, and than the gap in a double press. */
const QUIET_MS = 1000;

/**
 * Focuses an element once it has been in sight for a moment with the keyboard at rest, and only if
 * nothing has the focus: an Enter that was meant for anything else must not reach it.
 * Gives the function that cancels.
 */
export function focusPolitely(element: HTMLElement): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isInSight = false;
  const observer = new IntersectionObserver((entries) => {
    isInSight = Boolean(entries.at(-1)?.isIntersecting);
    waitAgain();
  });

  function waitAgain(): void {
    clearTimeout(timer);
    if (isInSight) timer = setTimeout(takeFocus, QUIET_MS);
  }

  function takeFocus(): void {
    cancel();
    if (document.activeElement === document.body) element.focus({ preventScroll: true });
  }

  function cancel(): void {
    observer.disconnect();
    removeEventListener('keydown', waitAgain, { capture: true });
    clearTimeout(timer);
  }

  observer.observe(element);
  addEventListener('keydown', waitAgain, { capture: true });
  return cancel;
}
