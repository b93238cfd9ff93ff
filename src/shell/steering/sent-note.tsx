import type { ReactNode } from 'react';
import styles from './steering.module.css';

/** The person's words among an agent's own. */
export function SentNote({ text, caption }: { text: string; caption: string }): ReactNode {
  return (
    <figure className={styles.sent}>
      <p>{text}</p>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
