import { CircleQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './markdown.module.css';

const MEANING = 'Not found in any tool result';

export function FigureMark({ children }: { children?: ReactNode }): ReactNode {
  return (
    <mark className={styles.figure} title={MEANING}>
      {children}
      <CircleQuestionMark role="img" aria-label={MEANING} />
    </mark>
  );
}

/** It names the figures too, since one that formatting has split cannot be marked in place. */
export function FigureLegend({ figures }: { figures: readonly string[] }): ReactNode {
  if (figures.length === 0) return null;
  return (
    <p className={styles.legend}>
      <CircleQuestionMark />
      <span>
        {MEANING}: {[...new Set(figures)].join(' · ')}
      </span>
    </p>
  );
}
