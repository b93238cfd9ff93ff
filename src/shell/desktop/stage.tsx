import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { findApp } from '../apps';
import type { Size } from '../state/geometry';
import { frontWindow, useWindows } from '../state/windows';
import styles from './desktop.module.css';
import { WindowFrame } from './window-frame';

/** The area that windows live in. `children` lie behind them. */
export function Stage({ children }: { children: ReactNode }): ReactNode {
  const element = useRef<HTMLElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  const windows = useWindows((state) => state.windows);
  const front = frontWindow(windows);

  useLayoutEffect(() => {
    const stage = element.current;
    if (!stage) return;
    const observer = new ResizeObserver(() =>
      setSize({ width: stage.clientWidth, height: stage.clientHeight }),
    );
    observer.observe(stage);
    return () => observer.disconnect();
  }, []);

  return (
    <main ref={element} className={styles.stage}>
      {children}
      {windows.map((state) => {
        const app = findApp(state.app);
        if (!app || !size) return null;
        return (
          <WindowFrame
            key={state.id}
            app={app}
            state={state}
            stage={size}
            isFront={state === front}
          />
        );
      })}
    </main>
  );
}
