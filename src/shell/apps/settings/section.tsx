import { type ReactNode, useId } from 'react';
import { Caption } from '../../ui/feedback';
import styles from './settings.module.css';

interface SectionProps {
  title: string;
  about: string;
  children?: ReactNode;
}

export function Section({ title, about, children }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <section className={styles.section} aria-labelledby={titleId}>
      <div>
        <h3 id={titleId}>{title}</h3>
        <Caption>{about}</Caption>
      </div>
      {children}
    </section>
  );
}
