import { type ReactNode, useState } from 'react';
import { Button } from './button';

export interface Page<Item> {
  shown: readonly Item[];
  /** The button that shows more, or nothing at the end of the list. */
  more: ReactNode;
}

/** Each press shows this many times as much, so the end of any list is a few presses away. */
const GROWTH = 4;

/** One press adds no more than the page can lay out without a stall. */
const MAX_STEP = 2000;

export function usePage<Item>(items: readonly Item[], firstPage: number): Page<Item> {
  const [wanted, setCount] = useState(firstPage);
  // The button would take the room of the one item that it hides.
  const count = items.length === wanted + 1 ? items.length : wanted;
  const left = items.length - count;
  const step = Math.min(count * GROWTH, MAX_STEP, left);
  const ofAll = step < left ? ` of ${left.toLocaleString('en-US')}` : '';
  const more = left > 0 && (
    <Button variant="quiet" onClick={() => setCount(count + step)}>
      Show {step.toLocaleString('en-US')} more{ofAll}
    </Button>
  );
  return { shown: items.slice(0, count), more };
}
