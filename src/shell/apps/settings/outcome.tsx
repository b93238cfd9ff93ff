import { type ReactNode, useRef, useState } from 'react';
import { messageOf } from '../../../core/errors';
import { Callout } from '../../ui/feedback';

export type Outcome = { tone: 'done' | 'failed'; text: string } | 'busy' | null;

interface Attempts {
  outcome: Outcome;
  /** `work` gives what to tell the person, if anything. Only the latest work is reported. */
  run(work: () => Promise<string | null>): void;
  clear(): void;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function useOutcome(): Attempts {
  const [outcome, setOutcome] = useState<Outcome>(null);
  const latest = useRef(0);

  function begin(first: Outcome): (last: Outcome) => void {
    latest.current += 1;
    const turn = latest.current;
    setOutcome(first);
    return (last) => turn === latest.current && setOutcome(last);
  }

  return {
    outcome,
    clear: () => begin(null),
    run(work): void {
      const end = begin('busy');
      work().then(
        (text) => end(text === null ? null : { tone: 'done', text }),
        (error: unknown) => end({ tone: 'failed', text: messageOf(error) }),
      );
    },
  };
}

export function OutcomeNote({ outcome }: { outcome: Outcome }): ReactNode {
  if (outcome === null || outcome === 'busy') return null;
  return (
    <div ref={reveal}>
      <Callout tone={outcome.tone} role={outcome.tone === 'failed' ? 'alert' : 'status'}>
        {outcome.text}
      </Callout>
    </div>
  );
}
