import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Caption } from '../../ui/feedback';
import styles from './settings.module.css';

interface SectionProps {
  title: string;
  about: string;
  /** The window was opened for this section. */
  isWanted?: boolean;
  children?: ReactNode;
}

export function Section({ title, about, isWanted = false, children }: SectionProps): ReactNode {
  const element = useRef<HTMLElement>(null);
  const titleId = useId();
  useEffect(() => {
    if (isWanted) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isWanted]);
  return (
    <section ref={element} className={styles.section} aria-labelledby={titleId}>
      <div>
        <h3 id={titleId}>{title}</h3>
        <Caption>{about}</Caption>
      </div>
      {children}
    </section>
  );
}
