import { type RefObject, useEffect, useRef } from 'react';

/** This near the end counts as being at it. */
const END_SLACK = 24;

/** The room left above an answer. */
const ANSWER_MARGIN = 12;

/** The end of the conversation, but never past the start of the last answer, which is read from its top. */
function restingPlace(viewport: HTMLElement, content: HTMLElement): number {
  const answer = content.lastElementChild?.querySelector('[data-answer]');
  if (!answer) return viewport.scrollHeight;
  // A fork's note sticks to the top, where it would cover the first lines.
  const note = content.lastElementChild?.querySelector('[data-fork=true]');
  const top = answer.getBoundingClientRect().top - content.getBoundingClientRect().top;
  return top - ANSWER_MARGIN - (note?.clientHeight ?? 0);
}

interface Following {
  viewport: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
}

/** Follows new content until the person scrolls up or opens something. A new `lastTurn` starts it again. */
export function useFollowing(lastTurn: string | undefined): Following {
  const viewportRef = useRef<HTMLDivElement>(null);
  const contentRef = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const [viewport, content] = [viewportRef.current, contentRef.current];
    if (!viewport || !content || !lastTurn) return;
    let isFollowing = true;
    let top = viewport.scrollTop;
    const observer = new ResizeObserver(() => {
      if (!isFollowing) return;
      viewport.scrollTop = restingPlace(viewport, content);
      top = viewport.scrollTop;
    });
    const onScroll = (): void => {
      const isAtEnd =
        viewport.scrollHeight - viewport.scrollTop - viewport.clientHeight < END_SLACK;
      const isRunning = !content.lastElementChild?.querySelector('[data-answer]');
      if (viewport.scrollTop !== top) isFollowing = isAtEnd && (isRunning || isFollowing);
      top = viewport.scrollTop;
    };
    const onClick = ({ target }: MouseEvent): void => {
      if (!(target instanceof Element)) return;
      if (target.closest('summary, [data-variant=quiet]')) isFollowing = false;
      else if (target.closest('[data-approval] button')) isFollowing = true;
    };
    const listening = new AbortController();
    observer.observe(content);
    observer.observe(viewport);
    viewport.addEventListener('scroll', onScroll, { signal: listening.signal });
    viewport.addEventListener('click', onClick, { signal: listening.signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [lastTurn]);

  return { viewport: viewportRef, content: contentRef };
}
