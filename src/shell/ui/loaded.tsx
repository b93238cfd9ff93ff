import { type ReactNode, useEffect, useState } from 'react';
import { AbsentContent, messageOf } from '../../core/errors';
import { Callout, Loading } from './feedback';

export type Load<Value> = (signal: AbortSignal) => Promise<Value>;
export type LoadState<Value> = { value: Value } | { failure: string; isAbsent: boolean } | null;

/** Loads again when `load` changes, so keep it stable. The last state stays until the next is known. */
export function useLoad<Value>(load: Load<Value>): LoadState<Value> {
  const [state, setState] = useState<LoadState<Value>>(null);
  useEffect(() => {
    const controller = new AbortController();
    const settle = (next: LoadState<Value>): void => {
      if (!controller.signal.aborted) setState(next);
    };
    load(controller.signal).then(
      (value) => settle({ value }),
      (error: unknown) =>
        settle({ failure: messageOf(error), isAbsent: error instanceof AbsentContent }),
    );
    return () => controller.abort();
  }, [load]);
  return state;
}

interface LoadedProps<Value> {
  load: Load<Value>;
  children(value: Value): ReactNode;
}

export function Loaded<Value>({ load, children }: LoadedProps<Value>): ReactNode {
  const state = useLoad(load);
  if (!state) return <Loading />;
  if ('failure' in state)
    return <Callout tone={state.isAbsent ? 'quiet' : 'failed'}>{state.failure}</Callout>;
  return children(state.value);
}
